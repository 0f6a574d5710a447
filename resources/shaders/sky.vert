#include "scene.glsl"

uniform float side;  // 1 for the sky above the horizon, and -1 for what lies below

out vec3 towards;

// A fan of four triangles, from straight up or down to the horizon. The lower one, drawn second, runs on a little
// behind the upper, lest rounding leave a gap between them.
void main()
{
    const vec2 corners[4] = vec2[](vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0));
    towards = gl_VertexID == 0 ? vec3(0.0, 0.0, side) : vec3(corners[gl_VertexID % 4], side < 0.0 ? 0.01 : 0.0);
    gl_Position = toClip * vec4(towards, 0.0);
    gl_Position.z = 0.0;
}
