#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform sampler2D image;
uniform vec2 texel_size;

varying vec4 tint;
varying vec4 inside;
varying vec3 texel_and_style;

// Styles: 0 is smooth, 1 is pixelated, 2 has no texture. Colours are premultiplied.
void main() {
    vec2 texel = texel_and_style.xy;
    float style = texel_and_style.z;
    // The nudge keeps a pixel that falls exactly between two texels from flickering.
    texel = style > 0.5 ? floor(texel + 0.002) + 0.5 : texel;
    // Staying half a texel inside keeps out the colour of whatever is packed alongside.
    vec4 sampled = texture2D(image, clamp(texel, inside.xy, inside.zw) * texel_size);
    gl_FragColor = style > 1.5 ? tint : sampled * tint;
}
