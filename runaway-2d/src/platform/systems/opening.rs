//! How large a window opens on a dense display, where the system does not scale it.

use macroquad::miniquad::conf::Conf;
use runaway::prelude::*;

use crate::screen::ScaleMode;

/// Enlarges the window by the display's factor, as far as it fits in `room`.
pub(super) fn scale_window(config: &mut Conf, dpi_scale: f32, room: IVec2, mode: ScaleMode) {
    let size = ivec2(config.window_width, config.window_height).as_vec2();
    // Displays are scaled in quarters, so a window that is held back keeps a usual size.
    let most = ((room.as_vec2() / size).min_element() * 4.0).floor() / 4.0;
    let scale = dpi_scale.min(most).max(1.0);
    // A fraction would only add black bars there.
    let scale = if mode == ScaleMode::PixelPerfect { scale.floor() } else { scale };
    [config.window_width, config.window_height] = (size * scale).round().as_ivec2().to_array();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(window_width: i32, window_height: i32, dpi_scale: f32, mode: ScaleMode) -> [i32; 2] {
        let mut config = Conf { window_width, window_height, ..Conf::default() };
        scale_window(&mut config, dpi_scale, ivec2(1920, 1000), mode);
        [config.window_width, config.window_height]
    }

    #[test]
    fn a_window_grows_with_the_display_as_far_as_it_fits_and_never_shrinks() {
        assert_eq!(opened(800, 600, 1.5, ScaleMode::None), [1200, 900]);
        assert_eq!(opened(1280, 720, 1.5, ScaleMode::Letterbox), [1600, 900]);
        assert_eq!(opened(3000, 2000, 2.0, ScaleMode::Letterbox), [3000, 2000]);
        assert_eq!(opened(800, 600, 0.0, ScaleMode::Letterbox), [800, 600]);
    }

    #[test]
    fn pixel_art_grows_by_whole_numbers() {
        assert_eq!(opened(640, 360, 1.5, ScaleMode::PixelPerfect), [640, 360]);
        assert_eq!(opened(640, 360, 2.5, ScaleMode::PixelPerfect), [1280, 720]);
    }
}
