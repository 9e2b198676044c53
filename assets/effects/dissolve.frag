// Burns a sprite away, with a glowing edge, as `amount` goes from 0 to 1.
uniform sampler2D noise;
uniform float amount;

vec4 shade(vec2 uv) {
    float left = texture2D(noise, uv).r + 0.15 - 1.15 * amount;
    vec4 color = sprite(uv);
    vec3 ember = mix(vec3(1.0, 0.9, 0.4), vec3(1.0, 0.3, 0.1), smoothstep(0.0, 0.08, left));
    color.rgb = mix(ember * color.a, color.rgb, smoothstep(0.08, 0.15, left));
    return color * smoothstep(0.0, 0.02, left);
}
