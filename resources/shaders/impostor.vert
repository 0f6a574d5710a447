// A far tree is a card that faces the camera, and shows the picture that was taken from about that angle.

#include "tree.glsl"

uniform vec3 impostorCells;  // the atlas's variants and elevations, and half a cell's width in tree heights
uniform vec4 impostorBounds[32];  // the part of each cell that is not empty, which is all that a card need cover

out vec3 position;
out vec2 coordinate;
flat out mat3 axes;  // right, up, and towards the camera
flat out vec4 tintAndReach;
flat out float share;

void main()
{
    float size = sizeOfCopy();
    vec3 middle = footOfCopy() + vec3(0.0, 0.0, 0.5 * size);
    vec3 toCamera = -normalize(middle);
    vec3 right = normalize(vec3(-toCamera.y, toCamera.x, 0.0) + vec3(1e-5, 0.0, 0.0));
    axes = mat3(right * (traits.x > 3.14 ? -1.0 : 1.0), cross(toCamera, right), toCamera);

    // Each tree changes pictures at an angle of its own, so no line shows across a wood.
    float elevation = asin(clamp(toCamera.z, 0.0, 1.0)) / radians(90.0) * (impostorCells.y - 1.0);
    float row = min(floor(elevation + 0.25 + 0.5 * traits.y), impostorCells.y - 1.0);
    vec4 bounds = impostorBounds[int(row * impostorCells.x + traits.z)];
    vec2 corner = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    coordinate = (vec2(traits.z, row) + corner) / impostorCells.xy;

    share = impostorShare();
    tintAndReach = vec4(tintOfCopy(), size * impostorCells.z);
    position = middle + axes * vec3(2.0 * corner - 1.0, 0.0) * (share > 0.0 ? tintAndReach.w : 0.0);
    gl_Position = toClip * vec4(bent(position), 1.0);
}
