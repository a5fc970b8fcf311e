// Wears the paper beneath. The colour is the panel's own; this only decides how much of it shows.
shader_type canvas_item;

uniform sampler2D noise : repeat_enable, filter_linear;

varying vec2 pixel;

void vertex() {
	pixel = VERTEX;
}

void fragment() {
	float blotches = smoothstep(0.35, 0.95, texture(noise, pixel / 1100.0).r);
	float fibres = texture(noise, pixel / vec2(430.0, 59.0)).r;
	float tooth = texture(noise, pixel.yx / 83.0).r;
	vec2 from_edge = min(UV, 1.0 - UV) / fwidth(UV);
	float edge = exp(-min(from_edge.x, from_edge.y) / (26.0 + 60.0 * blotches));
	COLOR.a *= clamp(0.42 * blotches + 0.2 * fibres * tooth + 0.16 * tooth + 0.8 * edge, 0.0, 1.0);
}
