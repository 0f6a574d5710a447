#include "ground.glsl"

uniform sampler2D reliefTile;
uniform sampler2D heightTile;
uniform mat3 toTile;
uniform float normalScale;
uniform float cellSize;

in vec3 position;

out vec4 pixel;

void main()
{
    vec2 coordinate = (toTile * vec3(position.xy, 1.0)).xy;
    vec4 relief = textureLod(reliefTile, coordinate, 0.0);
    vec3 shape = (relief.xyw * 255.0 - 128.0) / 127.0;
    vec2 tilt = shape.xy * normalScale;

    Ground ground;
    ground.position = position;
    ground.normal = normalize(vec3(tilt * exaggeration, sqrt(max(1.0 - dot(tilt, tilt), 1e-4))));
    ground.slope = length(tilt);
    ground.height = heightOf(position);
    ground.prominence = shape.z;
    ground.sunShare = relief.z * relief.z * (3.0 - 2.0 * relief.z);

    // Nearby, the triangles are the true ones and the tile is a blur of them. Far off it is the other way round.
    float remoteness = smoothstep(12.0, 40.0, length(position.xy) / cellSize);
#ifdef FINE_HEIGHTS
    ground.height = mix(ground.height, textureLod(heightTile, coordinate, 0.0).r, remoteness);
#endif
#ifdef SLOPE_RAMP
    float nearness = 1.0 - smoothstep(20.0, 60.0, length(position) / cellSize);
    ground.slope = mix(ground.slope, trueSlopeOf(faceNormal(position)), nearness);
#endif

    pixel = shown(shade(ground));
}
