// A far tree is a card that faces the camera, and shows the picture that was taken from about that angle.

#include "impostor.glsl"
#include "tree.glsl"

uniform vec4 impostorCells;  // the atlas's variants and elevations, half a cell's width in tree heights, and its texels
uniform vec4 impostorBounds[32];  // the part of each cell that is not empty, which is all that a card need cover

// They are packed, since llvmpipe holds each one for every triangle that waits to be filled.
out vec3 position;
out vec4 coordinate;  // in the atlas, then its mipmap level, and how far the card has dissolved in
flat out vec4 toCameraAndMirroring;
flat out vec4 tintAndReach;

void main()
{
    float size = sizeOfCopy();
    vec3 middle = footOfCopy() + vec3(0.0, 0.0, 0.5 * size);
    vec3 toCamera = -normalize(middle);
    toCameraAndMirroring = vec4(toCamera, traits.x > 3.14 ? -1.0 : 1.0);

    // Each tree changes pictures at an angle of its own, so no line shows across a wood.
    float elevation = asin(clamp(toCamera.z, 0.0, 1.0)) / radians(90.0) * (impostorCells.y - 1.0);
    float row = min(floor(elevation + 0.25 + 0.5 * traits.y), impostorCells.y - 1.0);
    vec4 bounds = impostorBounds[int(row * impostorCells.x + traits.z)];
    vec2 corner = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));

    float share = impostorShare();
    float reach = size * impostorCells.z;
    float mipLevel = mipLevelFor(0.35 * impostorCells.w * pixelSize * length(middle) / (reach + 1e-6));
    coordinate = vec4((vec2(traits.z, row) + corner) / impostorCells.xy, mipLevel, share);
    tintAndReach = vec4(tintOfCopy(), reach);
    position = middle + cardAxes(toCamera, toCameraAndMirroring.w) * vec3(2.0 * corner - 1.0, 0.0) * (share > 0.0 ? reach : 0.0);
    gl_Position = toClip * vec4(bent(position), 1.0);
}
