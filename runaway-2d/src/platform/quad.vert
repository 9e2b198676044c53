#version 100
attribute vec2 position;
attribute vec4 texels; // left, top, right, bottom
attribute vec4 color;  // 0 to 255, straight alpha
attribute vec4 corner; // x and y are 0 or 1; z is the style

uniform vec2 x_axis;
uniform vec2 y_axis;
uniform vec2 origin;

varying vec4 tint;
varying vec4 inside;
varying vec3 texel_and_style;

void main() {
    gl_Position = vec4(x_axis * position.x + y_axis * position.y + origin, 0.0, 1.0);
    tint = vec4(color.rgb * color.a / 255.0, color.a) / 255.0;
    inside = texels + vec4(0.5, 0.5, -0.5, -0.5);
    texel_and_style = vec3(mix(texels.xy, texels.zw, corner.xy), corner.z);
}
