attribute vec2 position;
attribute vec4 texels; // left, top, right and bottom, each with two bits of marks above it
attribute vec4 color;  // 0 to 255, straight alpha; for a mesh, a point of the picture as two 16-bit numbers
attribute vec4 flash;  // 0 to 255; for a mesh, its colour

uniform vec2 runaway_x_axis;
uniform vec2 runaway_y_axis;
uniform vec2 runaway_origin;

varying vec4 runaway_tint;
varying vec4 runaway_flash;
varying vec4 runaway_inside;
varying vec4 runaway_texel_style_cover;
#ifdef RUNAWAY_LIT
varying vec2 runaway_light_point;
#endif
#ifdef RUNAWAY_SHADED
varying vec4 runaway_uv_world;
#endif

void main() {
    vec2 clip = runaway_x_axis * position.x + runaway_y_axis * position.y + runaway_origin;
    gl_Position = vec4(clip, 0.0, 1.0);

    vec4 marks = floor(texels / 16384.0);
    vec4 edges = texels - marks * 16384.0;
    vec4 high_marks = floor(marks / 2.0);
    vec4 low_marks = marks - high_marks * 2.0;
    float is_mesh = high_marks.z;
    float is_added = low_marks.z;
    vec2 corner = vec2(low_marks.x, high_marks.x);
    vec2 uv = mix(corner, (color.xz + color.yw * 256.0) / 65535.0, is_mesh);

    vec4 tint = mix(color, flash, is_mesh);
    runaway_tint = vec4(tint.rgb * tint.a / 255.0, tint.a) / 255.0;
    runaway_flash = flash / 255.0 * (1.0 - is_mesh);
    runaway_inside = edges + vec4(0.5, 0.5, -0.5, -0.5);
    runaway_texel_style_cover = vec4(mix(edges.xy, edges.zw, uv), marks.y, 1.0 - is_added);
#ifdef RUNAWAY_LIT
    runaway_light_point = clip * 0.5 + 0.5;
#endif
#ifdef RUNAWAY_SHADED
    runaway_uv_world = vec4(uv, position);
#endif
}
