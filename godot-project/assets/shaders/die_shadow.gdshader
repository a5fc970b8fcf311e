// The soft dark patch under a die.
shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(0.0);
	ALPHA = 0.6 * (1.0 - smoothstep(0.15, 0.5, distance(UV, vec2(0.5))));
}
