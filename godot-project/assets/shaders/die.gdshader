// A die, lit by a lamp of its own, so that it needs no light or sky around it.
shader_type spatial;
render_mode unshaded;

uniform vec3 body;
uniform vec3 veins;
uniform vec3 edges;
uniform float metal = 0.0;
uniform float gloss = 0.5;
uniform float strength = 1.0;

const vec3 LAMP = vec3(-0.36, 0.48, 0.8);

varying vec3 place;
varying vec3 outward;

void vertex() {
	place = VERTEX;
	outward = (MODELVIEW_MATRIX * vec4(VERTEX, 0.0)).xyz;
}

void fragment() {
	vec3 swirl = place * 3.0 + 1.3 * sin(place.yzx * 4.3 + sin(place.zxy * 7.1));
	float vein = smoothstep(-0.3, 1.0, sin(swirl.x + swirl.y * 1.3 - swirl.z));
	vec3 colour = mix(mix(body, veins, vein), edges, smoothstep(0.9, 0.95, UV.x));
	vec3 normal = normalize(mix(NORMAL, normalize(outward), 0.12 + 0.6 * smoothstep(0.82, 1.0, UV.x)));
	float lit = max(dot(normal, LAMP), 0.0);
	float glint = pow(max(dot(normal, normalize(LAMP + VIEW)), 0.0), mix(14.0, 140.0, gloss));
	colour *= mix(0.42 + 0.66 * lit, 0.3 + 0.9 * lit * lit, metal);
	colour += mix(vec3(0.3), edges * 0.4, metal) * glint * gloss;
	ALBEDO = mix(vec3(dot(colour, vec3(0.33))), colour, strength);
}
