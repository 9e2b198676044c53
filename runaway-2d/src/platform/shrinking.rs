//! Fits pixels into a texture that is smaller than they are, for a GPU that has none large enough.

use runaway::prelude::*;

/// The place, the size and the pixels of a patch in a texture that is `factor` times smaller. Each
/// new pixel is the average of those that it covers.
pub(super) fn shrink(
    at: UVec2,
    size: UVec2,
    pixels: &[[u8; 4]],
    factor: u32,
) -> (UVec2, UVec2, Vec<[u8; 4]>) {
    let (start, end) = (at / factor, (at + size + factor - 1) / factor);
    let covered = |new: u32, at: u32, side: u32| {
        (new * factor).saturating_sub(at)..((new + 1) * factor - at).min(side)
    };
    let mut shrunk = Vec::new();
    for y in start.y..end.y {
        for x in start.x..end.x {
            let (mut sums, mut count) = ([0; 4], 0);
            for row in covered(y, at.y, size.y) {
                for column in covered(x, at.x, size.x) {
                    let pixel = pixels[(row * size.x + column) as usize];
                    sums.iter_mut().zip(pixel).for_each(|(sum, part)| *sum += u32::from(part));
                    count += 1;
                }
            }
            shrunk.push(sums.map(|sum| (sum / count.max(1)) as u8));
        }
    }
    (start, end - start, shrunk)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_new_pixel_is_the_average_of_those_that_it_covers() {
        let pixels = [10, 20, 40, 30, 60, 80].map(|grey| [grey; 4]);
        // The columns 3, 4 and 5 fall into the new columns 1, 2 and 2.
        let expected = (uvec2(1, 2), uvec2(2, 1), vec![[20; 4], [50; 4]]);
        assert_eq!(shrink(uvec2(3, 4), uvec2(3, 2), &pixels, 2), expected);
    }
}
