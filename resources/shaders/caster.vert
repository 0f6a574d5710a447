uniform mat4 toShadowMap;

layout(location = 0) in vec3 vertex;

void main()
{
    gl_Position = toShadowMap * vec4(vertex, 1.0);
}
