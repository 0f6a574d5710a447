// Fine detail at any distance, from two reads of one tile. Each size of the pattern is fixed to the map, and hands
// over to one four times larger as its texels near the size of a pixel.

uniform sampler2D noiseTile;

struct Detail {
    float grain;  // each from about -1 to 1
    vec2 bumps;
    float patches;
};

// `footprint` is the metres that a pixel covers there.
Detail detailAt(vec2 place, float footprint)
{
    const float texelsAcross = 256.0;
    const float sizes = 6.0;

    // Counted down from a tile as large as the pattern's period, beyond which there is no detail.
    float wanted = 0.5 * log2(footprint * texelsAcross * 2.6 / patternPeriod);
    float size = clamp(wanted, -sizes - 1.0, -1.001);
    float finer = floor(size);
    float share = size - finer;

    vec2 coordinate = place * (exp2(-2.0 * finer) / patternPeriod);
    vec4 fine = textureLod(noiseTile, coordinate, 0.0);
    vec4 coarse = textureLod(noiseTile, coordinate * 0.25, 0.0);

    // The weights keep the contrast steady through the hand-over.
    vec2 weights = vec2(1.0 - share, share);
    weights *= 2.0 * inversesqrt(dot(weights, weights)) * clamp(-wanted, 0.0, 1.0);
    vec4 noise = (fine - 0.5) * weights.x + (coarse - 0.5) * weights.y;
    return Detail(noise.r, noise.gb, noise.a);
}

// A pixel's footprint is long where the ground is seen at a slant. Its mean width leaves grass crisp, as it is in life.
float footprintOf(float range, vec3 ray, vec3 normal)
{
    return range * pixelSize * inversesqrt(max(abs(dot(ray, normal)), 0.02));
}
