#include "scene.glsl"

layout(location = 0) in vec3 vertex;
layout(location = 2) in vec4 vertexColour;
layout(location = 3) in vec3 vertexShape;

out vec4 colour;
out vec3 shape;

void main()
{
    colour = vertexColour;
    shape = vertexShape;
    gl_Position = toClip * vec4(vertex, 1.0);
}
