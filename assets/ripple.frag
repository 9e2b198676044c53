// Darkens the corners, and sends a ring out from the centre as `ripple` goes from 0 to 1.
uniform sampler2D canvas;
uniform vec2 size;
uniform float ripple;
varying vec2 uv;

void main() {
    vec2 away = (uv - 0.5) * size / size.y;
    float ring = (1.0 - ripple) * (1.0 - smoothstep(0.0, 0.07, abs(length(away) - ripple)));
    vec4 color = texture2D(canvas, uv - (uv - 0.5) * ring * 0.15);
    float light = 1.0 - 0.3 * dot(away, away) + 0.3 * ring;
    gl_FragColor = vec4(color.rgb * light, color.a);
}
