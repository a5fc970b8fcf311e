// A cloudy pool of the panel's own colour.
shader_type canvas_item;

uniform sampler2D noise : repeat_enable, filter_linear;
uniform vec2 centre = vec2(0.5, 0.38);

varying vec2 pixel;

void vertex() {
	pixel = VERTEX;
}

void fragment() {
	float pool = 1.0 - smoothstep(0.0, 0.75, distance(UV, centre));
	float cloud = texture(noise, pixel / 1300.0).r;
	COLOR.a *= clamp(pool * (0.35 + cloud), 0.0, 1.0);
}
