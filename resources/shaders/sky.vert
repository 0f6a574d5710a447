uniform mat3 toRay;

out vec3 towards;

// One triangle covers the picture.
void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    towards = toRay * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
