// Colours are premultiplied. A material's source comes after this, so the names here have a prefix.
uniform sampler2D runaway_image;
uniform vec2 runaway_texel_size;

varying vec4 runaway_tint;
varying vec4 runaway_flash;
varying vec4 runaway_inside;
// Styles: 0 is smooth, 1 is pixelated, and 2 and 3 have no texture.
varying vec4 runaway_texel_style_cover;

// The steps from this pixel's texel to those of the next pixels across and up.
vec2 runaway_across;
vec2 runaway_up;

vec4 runaway_tap(vec2 texel) {
    // Staying half a texel inside keeps out the colour of whatever is packed alongside.
    texel = clamp(texel, runaway_inside.xy, runaway_inside.zw);
    return texture2D(runaway_image, texel * runaway_texel_size);
}

// A picture that is drawn small gives the average of the texels under the pixel, up to 8 by 8. Mipmaps
// would mix pictures that share a texture.
vec4 runaway_sample(vec2 texel) {
    float style = runaway_texel_style_cover.z;
    vec2 span = vec2(length(runaway_across), length(runaway_up));
    vec2 taps = style > 0.5 ? vec2(1.0) : clamp(ceil(span - 0.1), 1.0, 8.0);
    vec2 stride = max(span - 1.0, 0.0) / (max(taps - 1.0, 1.0) * max(span, 1.0));
    vec2 across = runaway_across * stride.x;
    vec2 up = runaway_up * stride.y;
    // The nudge keeps a pixel that falls exactly between two texels from flickering.
    texel = style > 0.5 ? floor(texel + 0.002) + 0.5 : texel;
    texel -= (across * (taps.x - 1.0) + up * (taps.y - 1.0)) / 2.0;
    vec4 sum = vec4(0.0);
    vec2 tap = vec2(0.0);
    // Drivers unroll two short loops, and a software renderer then takes all 64 taps for every pixel.
    for (int number = 0; number < 64; number++) {
        sum += runaway_tap(texel + across * tap.x + up * tap.y);
        tap = tap.x + 1.5 < taps.x ? tap + vec2(1.0, 0.0) : vec2(0.0, tap.y + 1.0);
        if (tap.y + 0.5 > taps.y) break;
    }
    return style > 1.5 ? vec4(1.0) : sum / (taps.x * taps.y);
}

#ifdef RUNAWAY_SHADED
varying vec4 runaway_uv_world;

vec2 sprite_size() {
    return max(runaway_inside.zw - runaway_inside.xy + 1.0, 1.0);
}

vec4 sprite(vec2 uv) {
    vec2 is_inside = step(abs(uv - 0.5), vec2(0.501));
    return runaway_sample(runaway_inside.xy - 0.5 + uv * sprite_size()) * is_inside.x * is_inside.y;
}

vec2 world_position() {
    return runaway_uv_world.zw;
}
#endif

#ifdef RUNAWAY_LIT
uniform sampler2D runaway_light;
varying vec2 runaway_light_point;
#endif
