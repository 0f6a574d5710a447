// Fine detail at any distance, from one tile. Each size of the pattern is fixed to the map, and hands
// over to one four times larger as its texels shrink below a pixel.

uniform sampler2D noiseTile;

struct Detail {
    float grain;  // each from about -1 to 1
    vec2 bumps;
    float patches;
    float fineness;  // from 1 where a pixel covers a bush to 0 where it covers a field
    float remoteness;  // from 0 within a stone's throw to 1 beyond a few hundred metres
    float region;    // patches of a few hundred metres, which keep their size at any distance
    vec3 inTile;     // the place in the finer of the two sizes, and the coarser one's share
    vec2 jitter;     // for any other read of the tile
};

float powerOfTwo(float whole)
{
    return intBitsToFloat((int(whole) + 127) << 23);
}

// A blend of two noises is fainter than either. This gain makes up for it.
float steadying(float share)
{
    return 1.0 + 1.65 * share * (1.0 - share);
}

// `facing` is the cosine of the angle at which the surface is seen. A pixel's footprint is long at a slant, but only a
// part of that is allowed for, which leaves grass crisp, as it is in life.
Detail detailAt(vec2 place, float range, float facing)
{
    const float texelsAcross = 256.0;
    const float pixelsInTexel = 1.0;
    const float sizes = 7.0;

    // Counted down from a tile as large as the pattern's period, beyond which there is no detail.
    float wanted = 0.5 * roughLog2(range * pixelSize * texelsAcross * pixelsInTexel / patternPeriod);
    wanted -= 0.18 * roughLog2(max(abs(facing), 0.04));
    float size = clamp(wanted, -sizes - 1.0, -0.001);
    float finer = floor(size);
    float share = size - finer;

    float scale = powerOfTwo(-2.0 * finer) / patternPeriod;
    vec2 coordinate = place * scale;
    vec2 onMap = place * (2.0 / patternPeriod);
#ifdef CUT_CORNERS
    // The tile is read unfiltered. Jitter turns the blocks of its larger sizes into grain.
    vec2 jitter = (fract(mat2(0.7549, 0.4142, 0.5698, 0.7321) * gl_FragCoord.xy) - 0.5) / texelsAcross;
    vec4 fine = textureLod(noiseTile, coordinate, 0.0);
    vec4 coarse = textureLod(noiseTile, coordinate * 0.25 + jitter, 0.0);
    float region = textureLod(noiseTile, onMap + jitter, 0.0).a;
#else
    vec2 jitter = vec2(0.0);
    mat2 footprint = mat2(dFdx(place), dFdy(place)) * (0.4 * scale);
    vec4 fine = textureGrad(noiseTile, coordinate, footprint[0], footprint[1]);
    vec4 coarse = textureGrad(noiseTile, coordinate * 0.25, 0.25 * footprint[0], 0.25 * footprint[1]);
    float region = texture(noiseTile, onMap, -2.0).a;
#endif

    float gain = 2.0 * steadying(share) * clamp(1.0 - wanted, 0.0, 1.0);
    vec4 noise = (mix(fine, coarse, share) - 0.5) * gain;
    float fineness = clamp(-0.33 * wanted, 0.0, 1.0);
    float remoteness = clamp(range / 250.0 - 0.1, 0.0, 1.0);
    region = (region - 0.5) * clamp(1.0 - 2.0 * wanted, 0.0, 2.0);
    return Detail(noise.r, noise.gb, noise.a, fineness, remoteness, region, vec3(coordinate, share), jitter);
}

// The grain, drawn out along one of eight bearings. They are whole numbers, which keeps the pattern's period.
float drawnOutGrain(vec3 inTile, float bearing)
{
    vec2 way = vec2(bearing, 4.0 - abs(bearing));
    vec2 coordinate = vec2(dot(inTile.xy, vec2(way.y, -way.x)) / 2.0, dot(inTile.xy, way) / 16.0);
    return mix(textureLod(noiseTile, coordinate, 0.0).r, textureLod(noiseTile, coordinate / 4.0, 0.0).r, inTile.z) - 0.5;
}

// Marks that are drawn out along the line of sight look upright in perspective, so they pass for blades of grass.
float bladesAt(Detail detail, vec2 sight)
{
    float bearing = 4.0 * (sight.y < 0.0 ? -sight.x : sight.x) / (abs(sight.x) + abs(sight.y) + 1e-6);
    float left = floor(bearing);
    float grain = mix(drawnOutGrain(detail.inTile, left), drawnOutGrain(detail.inTile, left + 1.0), bearing - left);
    return 2.0 * grain * steadying(bearing - left) * steadying(detail.inTile.z);
}
