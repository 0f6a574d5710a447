#include "drape.glsl"
#include "ground_cover.glsl"

layout(location = 0) in vec3 vertex;        // on a blade's midrib, for a height of 1
layout(location = 1) in vec3 vertexNormal;  // from there to the blade's edge
layout(location = 2) in vec2 vertexShade;   // the way up the blade, and its number from 0 to 1

out vec3 position;
out vec3 normal;
out vec4 shade;  // its colour and its openness

vec4 paintAtFoot()
{
#ifdef DRAPE
    vec2 place = placeInDrape(footOfCopy());
    return drapePaint(textureLod(drapeImage, place, 0.0), place);
#else
    return vec4(0.0);
#endif
}

void main()
{
    Shares shares = sharesAtFoot();
    vec4 paint = paintAtFoot();
    float vigour = smoothstep(0.25, 0.75, mix(turfShareOf(shares) * builtInShare(), 0.6, paint.a) + 0.3 * (traits.y - 0.5));
    float size = sizeOfCopy() * vigour * (1.1 - 0.4 * shares.dryness);

    // Far tufts are fewer, so each is spread wider, and no blade gets much thinner than a pixel.
    float range = length(footAndSize.xyz);
    float spread = 0.22 + 0.02 * range;
    float widening = max(1.0, 0.4 * range * pixelSize / 0.003) * min(size * 12.0, 1.0);
    vec3 offset = turned(vec3(vertex.xy * spread, vertex.z * size) + vertexNormal * widening);
    vec3 ground = normalize(groundNormal() * vec3(exaggeration, exaggeration, 1.0));
    offset.z -= dot(offset.xy, ground.xy) / ground.z;
    position = footOfCopy() + offset;

    // Blades are lit mostly as the ground is, or a meadow would change colour where they end.
    vec3 facing = turned(normalize(vec3(vertexNormal.y, -vertexNormal.x, 1e-9)));
    normal = ground + 0.4 * facing * sign(-dot(facing, position));

    float straw = smoothstep(0.95 - 0.25 * shares.dryness, 1.0, vertexShade.y);
    vec3 colour = (paint.rgb + (1.0 - paint.a) * turfColourOf(shares)) * (0.75 + 0.5 * fract(7.0 * vertexShade.y)) * (0.85 + 0.35 * traits.y);
    colour = mix(colour, 1.35 * soilColours[1] * vec3(1.1, 1.0, 1.15), straw * (1.0 - paint.a)) * (0.9 + 0.35 * vertexShade.x);
    shade = vec4(colour, mix(min(0.25 + 0.02 * range, 0.8), 1.0, sqrt(vertexShade.x)));
    gl_Position = toClip * vec4(bent(position), 1.0);
}
