#include "core/io/formats.h"

#include "core/io/base/archive.h"
#include "core/io/base/input_file.h"
#include "core/io/base/pattern.h"
#include "core/io/cloud/cloud_terrain.h"
#include "core/io/grid/grid_terrain.h"
#include "core/io/grid/open_files.h"
#include "core/io/grid/readers.h"
#include "core/io/mesh/readers.h"
#include "core/io/mosaic/vrt.h"
#include "core/io/points/points.h"
#include "core/io/text/text_file.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

template <SampleGrid (*Read)(Import&)>
Terrain grid(Import& import)
{
    return terrainFromGrid(Read(import), import);
}

template <GridFile (*Open)(Import&, const SharedFiles&)>
Terrain gridOfAnySize(Import& import)
{
    return terrainFromGridFile(Open(import, std::make_shared<OpenFiles>(import.choices)), import);
}

template <SampleGrid (*Read)(Import&)>
GridFile openWhole(Import& import, const SharedFiles& files)
{
    return openByReading(Read, import, files);
}

/// For a format whose samples can be read a window at a time.
template <GridFile (*Open)(Import&, const SharedFiles&)>
constexpr Format windowed(std::string_view name, FormatFamily family, std::string_view extensions,
                          std::string_view signature)
{
    return {name, family, extensions, signature, gridOfAnySize<Open>, Open};
}

TileOpener openerSharing(const SharedFiles& files)
{
    return [files](Import& import) {
        const Format& format = identify(import);
        if (format.open == nullptr) {
            import.refuse("it is " + std::string(format.name) + ", and only grids can be joined as tiles.");
        }
        import.report.format = format.name;
        return format.open(import, files);
    };
}

GridFile openVrtFile(Import& import, const SharedFiles& files)
{
    return openVrt(import, openerSharing(files));
}

Terrain points(Import& import)
{
    PointTable table = parsePointTable(readTextFile(import.path), import.path);
    return terrainFromPoints(std::move(table), import);
}

/// Some surveys publish each tile as a list of its points.
SampleGrid readPointGrid(Import& import)
{
    // What holds for the whole terrain is applied to the whole.
    Import own = import;
    own.choices.voids = Voids::Keep;
    own.choices.cellSize.reset();
    own.choices.heightRange.reset();
    own.choices.engineScale.reset();
    own.choices.crs.clear();
    own.choices.heightUnit = own.choices.heightUnit ? std::optional(HeightUnit::Metres) : std::nullopt;

    const Terrain terrain = points(own);
    const HeightLattice* lattice = terrain.surface->lattice();
    if (lattice == nullptr) {
        import.refuse("its points are not on a regular grid, so it cannot be joined to other tiles. Open it alone.");
    }
    import.report = own.report;

    const Frame& frame = terrain.frame;
    const GridLayout& layout = lattice->layout();
    const MapPoint origin = frame.toMap(layout.origin);
    SampleGrid grid(lattice->inMemory()->heights());
    grid.format = SampleFormat::heights();
    grid.heightUnit = 1.0;
    grid.onMap = {{origin.x, origin.y}, {layout.steps[0] / frame.metresPerUnit, layout.steps[1] / frame.metresPerUnit}};
    grid.crs = frame.crs;
    grid.mapUnit = frame.isInDegrees ? std::optional(MapUnit::Degrees) : std::nullopt;
    return grid;
}

// To add a format, add its row. Where rows share an extension, the one with no signature takes what the others do not.
constexpr std::array formatTable{
    windowed<openRaster>("GeoTIFF", FormatFamily::Elevation, "tif tiff gtif", R"(II[*+]\x00|MM\x00[*+])"),
    windowed<openHgt>("SRTM tile", FormatFamily::Elevation, "hgt", ""),
    Format{"ASCII grid", FormatFamily::Elevation, "asc agr aai",
           R"((?i)(.*\n){0,30}?\h*"?(ncols|nrows|xllc\w+|north:.*\n\h*south)\b)", grid<readAsciiGrid>, openAsciiGrid},
    windowed<openRaster>("USGS DEM", FormatFamily::Elevation, "dem", ""),
    windowed<openRaster>("DTED", FormatFamily::Elevation, "dt0 dt1 dt2", R"(UHL1\d{7}[EW])"),
    windowed<openRaster>("VTP Binary Terrain", FormatFamily::Elevation, "bt", R"(binterr1\.)"),
    windowed<openRaster>("Terragen", FormatFamily::Elevation, "ter", "TERRAGENTERRAIN"),
    windowed<openRaster>("ERDAS Imagine", FormatFamily::Elevation, "img", "EHFA_HEADER_TAG"),
    windowed<openRaster>("Surfer grid", FormatFamily::Elevation, "grd", R"(DSAA\s|DSBB|DSRB)"),
    windowed<openLabelledRaster>("Raster with a .hdr", FormatFamily::Elevation, "bil bip bsq flt img", ""),
    windowed<openContainer>("netCDF", FormatFamily::Elevation, "nc nc4 cdf grd", R"(CDF[\x01\x02\x05]|\x89HDF)"),
    windowed<openContainer>("GeoPackage", FormatFamily::Elevation, "gpkg", R"((?s)SQLite format 3\x00.{52}GP)"),
    windowed<openVrtFile>("GDAL VRT", FormatFamily::Elevation, "vrt", ""),
    windowed<openRaster>("PNG", FormatFamily::Heightmap, "png", R"(\x89PNG)"),
    windowed<openRaster>("JPEG", FormatFamily::Heightmap, "jpg jpeg", R"(\xFF\xD8\xFF[\xC0-\xEF\xFE])"),
    windowed<openRaster>("JPEG 2000", FormatFamily::Heightmap, "jp2", R"(\x00\x00\x00\x0CjP)"),
    windowed<openRaster>("WebP", FormatFamily::Heightmap, "webp", R"((?s)RIFF....WEBP)"),
    windowed<openRaster>("Image", FormatFamily::Heightmap, "bmp gif tga ppm pnm", ""),
    Format{"PGM", FormatFamily::Heightmap, "pgm pnm", R"(P[25](\h*\n|\h+\d+\h+\d+\s+(255|65535)\s))", grid<readPgm>,
           openWhole<readPgm>},
    Format{"OpenEXR", FormatFamily::Heightmap, "exr", R"(v/1\x01)", grid<readExr>, openWhole<readExr>},
    windowed<openRawGrid>("Raw heightmap", FormatFamily::Heightmap, "raw r8 r16 r32 f32 bin", ""),
    Format{"LAS", FormatFamily::Points, "las laz", "LASF", openLas},
    Format{"Point list", FormatFamily::Points, "xyz csv txt tsv asc pts", "", points, openWhole<readPointGrid>},
    Format{"Wavefront OBJ", FormatFamily::Mesh, "obj", "", openObj},
    Format{"PLY", FormatFamily::Mesh, "ply", R"((?i)\s*ply\s+(format|comment)\s)", openPly},
    Format{"STL", FormatFamily::Mesh, "stl", R"((?i)\s*solid\b.*\s+facet\s+normal\s)", openStl},
    Format{"glTF", FormatFamily::Mesh, "gltf", "", openGltf},
    Format{"Binary glTF", FormatFamily::Mesh, "glb", R"(glTF[\x01\x02]\x00)", openGlb},
    Format{"FBX", FormatFamily::Mesh, "fbx", R"(Kaydara FBX Binary|; FBX \d)", openFbx},
    Format{"Collada", FormatFamily::Mesh, "dae", R"((?s)\s*(<[?!][^>]*>\s*)*+<COLLADA)", openCollada},
    Format{"DXF", FormatFamily::Mesh, "dxf", "", openDxf},
    Format{
        "3D model", FormatFamily::Mesh,
        "3ds 3mf amf blend ifc ifczip off x3d x3db zae 3d ac ac3d acc ase ask assbin b3d bsp cob enff hmp iqm irr "
        "irrmesh lwo lws lxo md2 md3 md5mesh mdc mdl mesh ms3d ndo nff ogex pk3 pmx q3o q3s scn sib smd step stp uc x "
        "xgl xml zgl",
        "", openOtherMesh},
};

struct Impostor {
    std::string_view signature;
    std::string_view cause;
};

constexpr std::string_view shapefileCause =
    "this is part of a Shapefile, which holds points, lines or outlines and not a surface. Make a GeoTIFF of its "
    "heights with gdal_grid, or export its points as .xyz.";

// What people end up with in place of the file that they meant to open.
constexpr std::array impostors{
    Impostor{R"(version https://git-lfs)",
             "this is a Git LFS pointer, not the file itself. Fetch it with git lfs pull."},
    Impostor{R"((?s)\s*(<[?!].*)?<VRTDataset)",
             "this is a GDAL VRT, which points at other files. Fellwalk follows those only for a terrain whose name "
             "ends in .vrt."},
    Impostor{R"((?i)\s*<(!doctype html|html))", "this is a web page. The download may have failed."},
    Impostor{R"(%PDF-)", "this is a PDF document, not a terrain."},
    Impostor{R"((?s)\x00\x00\x27\x0A\x00{20}.{4}\xE8\x03)", shapefileCause},
    Impostor{R"((?s)SQLite format 3\x00(?!.{52}GP))",
             "this is an SQLite database, but no GeoPackage. If it holds a web map's tiles, give it the extension "
             ".mbtiles."},
};

struct Stranger {
    std::string_view extensions;
    std::string_view cause;
};

constexpr std::string_view describingExtensions =
    "hdr prj wld tfw tifw pgw pngw jgw jpgw j2w blw bpw gfw aux stx clr rrd tab mtl";

// What lies beside terrains in a project's folder. These are told by name, where the content shows no terrain.
constexpr std::array strangers{
    Stranger{"shp shx dbf cpg sbn sbx qix", shapefileCause},
    Stranger{"geojson topojson kml kmz gml fgb mif mid osm pbf svg gdbtable",
             "this is a vector file, which holds points, lines or outlines and not a surface. Make a GeoTIFF of its "
             "heights with gdal_grid, or export its points as .xyz."},
    Stranger{"gpx fit tcx igc",
             "this is a GPS track, not a terrain. Open a terrain, and then a GPX or an IGC as its route."},
    Stranger{"plan waypoints wpml", "this is a mission, not a terrain. Open a terrain, and then this as its route."},
    Stranger{describingExtensions,
             "this only describes a terrain. Open the file of the same name beside it, such as the .tif or the .bil."},
    Stranger{"qgs qgz qml qlr mxd aprx lyr lyrx",
             "this is a GIS project or style, which only points at its data. Open the elevation model itself."},
    Stranger{"adf ecw sid sdat sgrd rst ers hf2 hfz grb grib grb2 grib2 ntf",
             "this is a kind of raster that Fellwalk does not read. Convert it with gdal_translate."},
    Stranger{"dwg dgn skp rvt 3dm max c4d ma mb usd usda usdc usdz",
             "this is a kind of model that Fellwalk does not read. Export it as OBJ, glTF or DXF."},
    Stranger{"e57 rcp rcs pcd", "this is a kind of point cloud that Fellwalk does not read. Export it as LAS or LAZ."},
    Stranger{"psd xcf kra heic avif dds ktx ktx2",
             "this is a kind of picture that Fellwalk does not read. Export it as PNG or TIFF."},
    Stranger{"tar tgz bz2 xz zst 7z rar",
             "this is a kind of archive that Fellwalk does not read. Unpack it, and open the folder."},
    Stranger{"xls xlsx ods", "this is a spreadsheet. Save its x, y and z columns as CSV."},
    Stranger{"doc docx odt rtf ppt pptx mp4 mov avi mkv mp3 wav",
             "this is a document or a recording, not a kind of file that Fellwalk reads."},
};

// Some mesh formats are archives themselves, so this is only said of other files.
constexpr std::string_view archiveSignature = R"(PK\x03\x04|\x1F\x8B\x08[\x00-\x1F]|7z\xBC\xAF|Rar!\x1A)";

/// The start of a file, both as it is and as clean text.
class Head {
public:
    explicit Head(const std::filesystem::path& path)
    {
        constexpr std::size_t headBytes = 2048;
        const std::string bytes = readBytes(path, 0, headBytes);
        m_forms = {QString::fromLatin1(bytes.data(), static_cast<qsizetype>(bytes.size())),
                   QString::fromStdString(cleanText(bytes))};
    }

    [[nodiscard]] bool matches(std::string_view signature) const
    {
        if (signature.empty()) {
            return false;
        }
        const QRegularExpression& pattern = compiledPattern(signature);
        return std::ranges::any_of(m_forms, [&](const QString& form) {
            return pattern
                .match(form, 0, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption)
                .hasMatch();
        });
    }

private:
    std::array<QString, 2> m_forms;
};

const Format* findFormat(const auto& test)
{
    const auto found = std::ranges::find_if(formatTable, test);
    return found != formatTable.end() ? &*found : nullptr;
}

/// Of a Format or a Stranger.
bool hasExtension(const auto& kind, std::string_view extension)
{
    return extension.starts_with('.') && std::ranges::count(split(kind.extensions, ' '), extension.substr(1)) > 0;
}

/// What an extension means when the content does not say.
const Format* formatWithExtension(std::string_view extension)
{
    const Format* plain =
        findFormat([&](const Format& format) { return hasExtension(format, extension) && format.signature.empty(); });
    return plain != nullptr ? plain : findFormat([&](const Format& format) { return hasExtension(format, extension); });
}

void refuseImpostor(const std::filesystem::path& path, const Head& head)
{
    for (const Impostor& impostor : impostors) {
        if (head.matches(impostor.signature)) {
            throw FileError(path, std::string(impostor.cause));
        }
    }
}

const Stranger* findStranger(std::string_view extension)
{
    const auto found =
        std::ranges::find_if(strangers, [&](const Stranger& stranger) { return hasExtension(stranger, extension); });
    return found != strangers.end() ? &*found : nullptr;
}

/// ENVI's samples go by any extension, or none.
const Format& formatOfUnknownName(const Import& import, const Head& head)
{
    if (findCompanion(import.path, ".hdr")) {
        return *formatWithExtension(".bil");
    }
    const bool isText = !head.matches(R"((?s).*[\x00-\x08\x0E-\x19])");
    import.refuse(std::string("this is not a kind of file that Fellwalk reads. ") +
                  (isText ? "It is text: if its rows are x, y and z, give it the extension .xyz."
                          : "Convert an elevation model to GeoTIFF, or give the shape of a heightmap with no header, "
                            "such as --raw 1025x1025:u16le."));
}

}  // namespace

std::span<const Format> formats()
{
    return formatTable;
}

const Format& identify(const Import& import)
{
    if (sizeOfFile(import.path) == 0) {
        import.refuse("the file is empty.");
    }
    const std::string extension = extensionOf(import.path);
    if (extension == ".vrt") {
        return *formatWithExtension(extension);
    }
    const Head head(import.path);
    refuseImpostor(import.path, head);

    const auto isNamedAndShown = [&](const Format& format) {
        return hasExtension(format, extension) && head.matches(format.signature);
    };
    if (const Format* certain = findFormat(isNamedAndShown)) {
        return *certain;
    }

    const Format* named = formatWithExtension(extension);
    const Format* shown = findFormat([&](const Format& format) { return head.matches(format.signature); });
    if (import.choices.raw && shown == nullptr && (named == nullptr || named->family != FormatFamily::Mesh)) {
        return *formatWithExtension(".raw");
    }
    // ESRI's .hdr starts as an ASCII grid does.
    if (const Stranger* stranger = findStranger(extension);
        stranger != nullptr && (shown == nullptr || extension == ".hdr")) {
        import.refuse(std::string(stranger->cause));
    }
    if ((named == nullptr || named->family != FormatFamily::Mesh) && head.matches(archiveSignature)) {
        import.refuse("this is an archive. If it is a zip or a gz, give it that extension. Otherwise unpack it.");
    }

    // Grids often go by loose names, such as .dem or .txt. A mesh and a grid are never mistaken for each other.
    if (named != nullptr && shown != nullptr &&
        (named->family == FormatFamily::Mesh) != (shown->family == FormatFamily::Mesh)) {
        import.refuse("it is named as " + std::string(named->name) + ", but its content is " +
                      std::string(shown->name) + ". Give it the extension ." +
                      std::string(split(shown->extensions, ' ').front()) + ".");
    }
    return shown != nullptr ? *shown : named != nullptr ? *named : formatOfUnknownName(import, head);
}

const Format* formatNamedBy(const std::filesystem::path& path)
{
    return formatWithExtension(extensionOf(path));
}

bool mayBeTile(const std::filesystem::path& path)
{
    const std::string extension = extensionOf(path);
    if (extension == ".txt") {
        const Format* ascii = findFormat([](const Format& format) { return format.open == openAsciiGrid; });
        return isFile(path) && Head(path).matches(ascii->signature);
    }
    const auto isGridOfThatName = [&](const Format& format) {
        return format.open != nullptr && format.family != FormatFamily::Points && hasExtension(format, extension);
    };
    const bool isEnvi = (extension.empty() || extension == ".dat") && findCompanion(path, ".hdr");
    return extension == ".xyz" || isEnvi || (extension != ".vrt" && findFormat(isGridOfThatName) != nullptr);
}

bool isCompanionName(const std::filesystem::path& path)
{
    const std::string extension = extensionOf(path);
    return hasExtension(Stranger{describingExtensions, {}}, extension) || extension == ".ovr" || extension == ".msk" ||
           (extension == ".xml" && extensionOf(path.stem()) == ".aux");
}

TileOpener tileOpener(const ImportChoices& choices)
{
    return openerSharing(std::make_shared<OpenFiles>(choices));
}

void checkIsPicture(const std::filesystem::path& path)
{
    if (sizeOfFile(path) == 0) {
        return;
    }
    const Head head(path);
    const std::string extension = extensionOf(path);
    const Format* shown = findFormat([&](const Format& format) { return head.matches(format.signature); });
    const Format* format = shown != nullptr ? shown : formatWithExtension(extension);
    const bool isOtherKind = format != nullptr
                                 ? format->family == FormatFamily::Mesh || format->family == FormatFamily::Points
                                 : findStranger(extension) != nullptr;
    if (isOtherKind) {
        throw FileError(path, "this is not a picture that Fellwalk can drape. Export one as GeoTIFF, PNG or JPEG.");
    }
    refuseImpostor(path, head);
}

}  // namespace fellwalk
