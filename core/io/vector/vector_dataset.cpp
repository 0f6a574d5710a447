#include "core/io/vector/vector_dataset.h"

#include "core/io/base/archive.h"
#include "core/io/base/input_file.h"
#include "core/io/text/text_file.h"
#include "core/io/vector/vector_file.h"
#include "core/io/vector/vector_limits.h"
#include "core/support/text.h"

#include <QtEndian>

#include <ogrsf_frmts.h>

#include <algorithm>

namespace fellwalk {
namespace {

struct VectorFormat {
    std::string_view extension;
    std::string_view name;
    std::array<const char*, 3> drivers;  ///< Ends with a null. Each is among those that geo/dataset.cpp keeps.
};

constexpr auto vectorFormats = std::to_array<VectorFormat>({
    {".shp", "Shapefile", {"ESRI Shapefile"}},
    {".zip", "Shapefile", {"ESRI Shapefile"}},
    {".gpkg", "GeoPackage", {"GPKG"}},
    {".geojson", "GeoJSON", {"GeoJSON"}},
    {".json", "GeoJSON", {"GeoJSON"}},
    {".kml", "KML", {"LIBKML", "KML"}},
    {".kmz", "KMZ", {"LIBKML"}},
    {".gpx", "GPX", {"GPX"}},
});

/// What an archive's own directory says that its KML documents unpack to. libkml believes it, and allocates that.
std::uint64_t unpackedKmlBytes(std::string_view archive)
{
    constexpr std::string_view signature = "PK\x01\x02";
    constexpr std::size_t headerBytes = 46;

    std::uint64_t total = 0;
    for (std::size_t entry = archive.find(signature); entry < archive.size() && entry + headerBytes < archive.size();
         entry = archive.find(signature, entry + 1)) {
        const std::string_view name =
            archive.substr(entry + headerBytes, qFromLittleEndian<quint16>(&archive[entry + 28]));
        if (lowerCase(name.substr(name.size() - std::min<std::size_t>(name.size(), 4))) == ".kml") {
            total += qFromLittleEndian<quint32>(&archive[entry + 24]);
        }
    }
    return total;
}

void checkVectorFile(const VectorFormat& format, const Import& import)
{
    const std::uint64_t size = sizeOfFile(import.path);
    if (size == 0) {
        import.refuse("the file is empty.");
    }
    if (format.name == "KML" || format.name == "KMZ") {
        if (size > maxKmlBytes || (format.name == "KMZ" && unpackedKmlBytes(readBytes(import.path)) > maxKmlBytes)) {
            import.refuse("it holds over " + formatCount(maxKmlBytes) +
                          " bytes, which is the limit for KML. Convert it to a GeoPackage with ogr2ogr.");
        }
    }
    const auto isInstalled = [](const char* name) { return name != nullptr && GDALGetDriverByName(name) != nullptr; };
    if (std::ranges::none_of(format.drivers, isInstalled)) {
        import.refuse("the GDAL that is installed has no " + std::string(format.drivers[0]) +
                      " driver to read it with. Install that, or convert the file to GeoJSON.");
    }
}

/// The Shapefiles in a zip. There is at least one, and all are in one folder.
std::vector<std::filesystem::path> zippedShapefiles(const Import& import)
{
    std::vector<std::filesystem::path> files;
    std::uint64_t allowed = unpackingLimit(fileOnDisk(import.path));
    for (const ArchiveMember& member : listArchive(import.path)) {
        if (member.size > allowed) {
            refuseUnpacking(fileOnDisk(import.path));
        }
        allowed -= member.size;
        if (extensionOf(member.path) == ".shp") {
            files.push_back(member.path);
        }
    }

    if (files.empty()) {
        import.refuse("it holds no Shapefile. Unpack it, and add the files in it.");
    }
    if (std::ranges::any_of(files,
                            [&](const auto& file) { return file.parent_path() != files.front().parent_path(); })) {
        import.refuse("its Shapefiles are in several folders. Unpack it, and add those that you want.");
    }
    return files;
}

/// Notes the files. Returns GDAL's name for the one Shapefile, or for a folder of several, which are then its tables.
std::string gatherShapefiles(Import& import)
{
    const std::vector<std::filesystem::path> files =
        isArchiveName(import.path) ? zippedShapefiles(import) : std::vector{import.path};
    for (const std::filesystem::path& file : files) {
        if (!findCompanion(file, ".shx")) {
            throw FileError(file,
                            "its .shx file is missing. A Shapefile needs its .shx, .dbf and .prj files beside it.");
        }
        for (const std::string_view extension : {".shx", ".dbf", ".prj", ".cpg"}) {
            if (const std::optional<std::filesystem::path> companion = findCompanion(file, extension)) {
                import.watch(*companion);
            }
        }
    }
    const std::string name = gdalNameOf(files.front()).value_or("");
    return files.size() == 1 ? name : name.substr(0, name.rfind('/'));
}

/// GDAL knows a text format by its first bytes, which it takes for UTF-8.
bool needsCleanCopy(const VectorFormat& format, const std::filesystem::path& path)
{
    const std::string head = readBytes(path, 0, 2);
    const bool isText = format.name == "GeoJSON" || format.name == "KML" || format.name == "GPX";
    return isText && (head == "\xFF\xFE" || head == "\xFE\xFF");
}

/// An XML declaration would still name the old encoding.
std::string withoutDeclaration(std::string text)
{
    if (const std::size_t end = text.find("?>"); text.starts_with("<?xml") && end != std::string::npos) {
        text.replace(0, end, R"(<?xml version="1.0")");
    }
    return text;
}

}  // namespace

std::vector<std::string> vectorExtensions()
{
    std::vector<std::string> extensions;
    extensions.reserve(vectorFormats.size());
    for (const VectorFormat& format : vectorFormats) {
        extensions.emplace_back(format.extension.substr(1));
    }
    return extensions;
}

VectorDataset::VectorDataset(Import& import)
{
    const GdalMessages messages;
    const auto format = std::ranges::find(vectorFormats, extensionOf(import.path), &VectorFormat::extension);
    if (format == vectorFormats.end()) {
        import.refuse("this is not a kind of vector file that Fellwalk reads. Convert it with ogr2ogr.");
    }
    checkVectorFile(*format, import);
    import.report.format = format->name;

    std::string name = format->name == "Shapefile" ? gatherShapefiles(import) : gdalNameOf(import.path).value_or("");
    if (needsCleanCopy(*format, import.path)) {
        m_cleanCopy.emplace(format->extension).write(withoutDeclaration(readTextFile(import.path)));
        name = m_cleanCopy->name();
    }

    // Without NOLOCK, SQLite would write its journals beside the user's file.
    const std::array<const char*, 2> options{format->name == "GeoPackage" ? "NOLOCK=YES" : nullptr, nullptr};
    m_handle.reset(
        GDALDataset::Open(name.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, format->drivers.data(), options.data()));
    if (!m_handle) {
        messages.checkMemory();
        import.refuse("it is not " + std::string(format->name) + " with features, or is damaged or cut short" +
                      messages.detail() + ".");
    }
}

std::string_view VectorDataset::driver() const
{
    return m_handle->GetDriverName();
}

std::vector<OGRLayer*> VectorDataset::tables() const
{
    std::vector<OGRLayer*> tables;
    for (OGRLayer* table : m_handle->GetLayers()) {
        // GPX's route_points and track_points are its lines over again.
        const bool isRepeat = driver() == "GPX" && std::string_view(table->GetName()).ends_with("_points");
        if (!isRepeat && table->GetGeomType() != wkbNone) {
            tables.push_back(table);
        }
    }
    return tables;
}

bool VectorDataset::hasCrsByDefault() const
{
    return driver() == "GeoJSON";
}

}  // namespace fellwalk
