// The lit rim of a world below the frame, with its charted parallels, in the panel's own colour.
shader_type canvas_item;

void fragment() {
	vec2 size = 1.0 / fwidth(UV);
	float radius = 1.15 * max(size.x, size.y);
	vec2 from_core = (UV - vec2(0.5, 0.89)) * size - vec2(0.0, radius);
	float height = length(from_core) - radius;

	float rim = 1.0 - smoothstep(0.4, 1.8, abs(height));
	float air = height > 0.0 ? 0.3 * exp(-height / 46.0) : 0.2 * exp(height / 16.0);
	float depth = sqrt(max(-height, 0.0)) / 3.0;
	float parallels = step(height, -4.0) * (1.0 - smoothstep(0.0, fwidth(depth), abs(fract(depth) - 0.5)));
	float dawn = 1.0 - 0.85 * smoothstep(0.0, 0.55, abs(UV.x - 0.5));
	COLOR.a *= clamp(rim + air + 0.16 * parallels, 0.0, 1.0) * dawn;
}
