// This follows `quad.frag` and a material's source, whose `shade` may have any precision.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#endif

void main() {
    vec2 texel = runaway_texel_style_cover.xy;
#ifdef GL_OES_standard_derivatives
    runaway_across = dFdx(texel);
    runaway_up = dFdy(texel);
#else
    runaway_across = vec2(0.0);
    runaway_up = vec2(0.0);
#endif
#ifdef RUNAWAY_SHADED
    vec4 color = shade(runaway_uv_world.xy) * runaway_tint;
#else
    vec4 color = runaway_sample(texel) * runaway_tint;
#endif
#ifdef RUNAWAY_LIT
    color.rgb *= texture2D(runaway_light, runaway_light_point).rgb;
#endif
    color.rgb = mix(color.rgb, runaway_flash.rgb * color.a, runaway_flash.a);
    // With no alpha, a colour covers nothing and so is added.
    gl_FragColor = vec4(color.rgb, color.a * runaway_texel_style_cover.w);
}
