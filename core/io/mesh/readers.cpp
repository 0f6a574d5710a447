#include "core/io/mesh/readers.h"

#include "core/io/input_file.h"
#include "core/io/text/text_file.h"

namespace fellwalk {
namespace {

Terrain openAs(std::string_view extension, Import& import)
{
    return terrainFromMesh(readThroughAssimp(extension, {}, import), import);
}

}  // namespace

Terrain openObj(Import& import)
{
    // A statement of its own, so that the text is freed before the ground is built.
    MeshData mesh = parseObj(readTextFile(import.path), import);
    return terrainFromMesh(std::move(mesh), import);
}

Terrain openPly(Import& import)
{
    MeshData mesh = parsePly(readBytes(import.path), import);
    return terrainFromMesh(std::move(mesh), import);
}

Terrain openStl(Import& import)
{
    return terrainFromMesh(readStl(import), import);
}

Terrain openGltf(Import& import)
{
    return openAs(".gltf", import);
}

Terrain openGlb(Import& import)
{
    return openAs(".glb", import);
}

Terrain openFbx(Import& import)
{
    return openAs(".fbx", import);
}

Terrain openCollada(Import& import)
{
    return openAs(".dae", import);
}

Terrain openOtherMesh(Import& import)
{
    return openAs(toUtf8(import.path.extension()), import);
}

}  // namespace fellwalk
