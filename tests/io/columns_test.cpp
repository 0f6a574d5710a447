#include "core/io/mesh/delaunay.h"
#include "core/io/text/point_table.h"
#include "core/io/text/text_file.h"
#include "tests/io/memory_limit.h"
#include "tests/io/rasters.h"

#include <QStringEncoder>

#include <random>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// Four by four rows of `form`, with %1 and %2 for an x and a y from 0 to 30, and %3 for 100 + x + 2y.
QString gridRows(const QString& form)
{
    QString text;
    for (int y = 0; y <= 30; y += 10) {
        for (int x = 0; x <= 30; x += 10) {
            text += form.arg(x).arg(y).arg(100 + x + 2 * y) + '\n';
        }
    }
    return text;
}

LoadedTerrain loadList(const QString& text, const ImportChoices& choices = {})
{
    const Folder folder;
    return load(folder.write("list.csv", text.toStdString()), choices);
}

}  // namespace

/// What the columns of a list of points are taken to mean.
class ColumnsTest : public QObject {
    Q_OBJECT

private slots:
    void statedUnitsAndDirectionsAreBelieved_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("width");
        QTest::addColumn<double>("height");
        const auto add = [](const QString& header, const QString& form, double width, double height) {
            QTest::newRow(qPrintable(header.simplified())) << header + '\n' + gridRows(form) << width << height;
        };

        const QString plain = "%1,%2,%3";
        add("x,y,depth", plain, 30.0, -100.0);
        add("x,y,Depth (fathoms)", plain, 30.0, -182.88);
        add("x,y,z_depth_ft", plain, 30.0, -30.48);
        add("x,y,depth_m", "%1,%2,-%3", 30.0, -100.0);
        add("x,y,depth,elevation", "%1,%2,7,%3", 30.0, 100.0);
        add("a,b,Tiefe", plain, 30.0, -100.0);
        add("x,y,z (cm)", plain, 30.0, 1.0);
        add("x_km,y_km,z_m", plain, 30'000.0, 100.0);
        add("x,y,z\nm,m,ft", plain, 30.0, 30.48);
        add("x,y,z\n,,[mm]", plain, 30.0, 0.1);
        add("x,y,z\nerror,error,cm", plain, 30.0, 100.0);
        add("x y z\n(ft) (ft) (ft)", "%1 %2 %3", 9.144, 30.48);
        add("# Vertical units: feet\nx,y,z", plain, 30.0, 30.48);
        add("# Units: feet", plain, 9.144, 30.48);
        add("# Heights in a 10 ft grid\nx,y,z", plain, 30.0, 100.0);
        add("x,y,height_above_ground,ground_elevation", "%1,%2,7,%3", 30.0, 100.0);
        add("X,Y,Z,ele", "%1,%2,0,%3", 30.0, 100.0);
    }

    void statedUnitsAndDirectionsAreBelieved()
    {
        QFETCH(QString, text);
        QFETCH(double, width);
        QFETCH(double, height);
        const LoadedTerrain loaded = loadList(text);
        VERIFY_NEAR(loaded.terrain->surface->bounds().size().x, width, 1e-6);
        VERIFY_NEAR(heightAt(loaded, {0.0, 0.0}), height, 1e-4);
    }

    void aRowOfUnitsIsNotTakenForTheHeader()
    {
        const PointTable table =
            parsePointTable("latitude,longitude,depth\ndegrees_north,degrees_east,ft\n50,8,30\n51,9,40\n", "a.csv");
        QCOMPARE(table.points.front(), glm::dvec3(8.0, 50.0, 30.0));
        QVERIFY(table.isLatLon);
        QCOMPARE(table.heightKind, HeightKind::Depth);
        QCOMPARE(table.heightUnit, 0.3048);
    }

    void aDepthThatIsStatedTwiceIsTurnedOnce()
    {
        const Folder folder;
        folder.write("lake.prj", prjOf("EPSG:32632+5715"));
        for (const char* rows : {"0,0,7\n9,0,7\n0,9,7\n9,9,7\n", "0,0,7\n9,1,7\n2,8,7\n"}) {
            const LoadedTerrain loaded = load(folder.write("lake.csv", std::string("x,y,depth\n") + rows));
            VERIFY_NEAR(heightAt(loaded, {3.0, 3.0}), -7.0, 1e-9);
        }
    }

    void aChosenMarkerAmongDepthsIsAVoid()
    {
        const QString text = "x,y,depth\n" + gridRows("%1,%2,%3").replace("30,30,190", "30,30,999");
        QCOMPARE(loadList(text, {.nodata = 999.0}).terrain->surface->bounds().low.z, -180.0);
    }

    void pointsOnBothSidesOfASeamAreOnePiece_data()
    {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("form");
        QTest::addColumn<double>("west");
        QTest::addColumn<double>("seam");
        QTest::newRow("across 180") << "lon,lat,z\n" << "%1,%2,%3\n" << 179.9975 << 180.0;
        QTest::newRow("across 0, to 360") << "lon,lat,z\n" << "%1,%2,%3\n" << 359.9975 << 360.0;
        QTest::newRow("unnamed") << "" << "%1,%2,%3\n" << 179.9975 << 180.0;
        QTest::newRow("unnamed, latitude first") << "" << "%2,%1,%3\n" << 179.9975 << 180.0;
        QTest::newRow("with a lost fix") << "lon,lat,z\n0,0,0\n" << "%1,%2,%3\n" << 179.9975 << 180.0;
    }

    void pointsOnBothSidesOfASeamAreOnePiece()
    {
        QFETCH(QString, header);
        QFETCH(QString, form);
        QFETCH(double, west);
        QFETCH(double, seam);
        QString text = header;
        for (int index = 0; index < 36; ++index) {
            const int column = index % 6;
            const int row = index / 6;
            const double longitude = west + 0.001 * column;
            text += form.arg(longitude > seam ? longitude - 360.0 : longitude, 0, 'f', 4)
                        .arg(60.0 + 0.001 * row, 0, 'f', 3)
                        .arg(10 * column);
        }

        // At 60° north a degree is 55.8 km wide and 111.4 km long.
        const LoadedTerrain loaded = loadList(text);
        VERIFY_NEAR(loaded.terrain->surface->bounds().size(), {279.0, 557.1, 50.0}, 0.2);
        VERIFY_NEAR(heightAt(loaded, {seam == 180.0 ? 180.0 : 0.0, 60.002}), 25.0, 1e-3);
    }

    void risingEastingsAreNoRowNumbers()
    {
        for (const int west : {0, 500'000}) {
            std::string grid;
            std::string numbered;
            for (int index = 0; index < 3 * 450; ++index) {
                const std::string row =
                    std::to_string(west + index % 450) + ' ' + std::to_string(10 * west + index / 450) + " 7.5";
                grid += row + " 200\n";
                numbered += std::to_string(index + 1) + ' ' + row + '\n';
            }
            const glm::dvec3 last(west + 449, 10 * west + 2, 7.5);
            QCOMPARE(parsePointTable(grid, "a.xyz").points.back(), last);
            QCOMPARE(parsePointTable(numbered, "a.xyz").points.back(), last);
        }

        const std::string profile = "500000 5200000 7 1\n500010 5200003 8 2\n500020 5200001 9 3\n";
        QCOMPARE(parsePointTable(profile, "a.xyz").points.back(), glm::dvec3(500'020, 5'200'001, 9));
        const std::string unsorted = "17 500000 5200000 7\n4 500010 5200003 8\n";
        QCOMPARE(parsePointTable(unsorted, "a.xyz").points.back(), glm::dvec3(500'010, 5'200'003, 8));
    }

    void everyEncodingGivesTheSameText()
    {
        const QString rows = gridRows("%1;%2;%3,5");
        const QString longRows = rows.repeated(7000);
        for (const QString& text : {QString("1,2"), "Höhe\n" + rows, "# Größe m²\n" + rows, longRows + "Höhe"}) {
            const std::string expected = text.toStdString();
            QCOMPARE(cleanText(expected), expected);
            QCOMPARE(cleanText(text.toLatin1().toStdString()), expected);
            for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
                for (const QString& marked : {text, QChar(QChar::ByteOrderMark) + text}) {
                    QCOMPARE(cleanText(QByteArray(QStringEncoder(encoding)(marked)).toStdString()), expected);
                }
            }
        }
    }

    void triangulationThatRunsOutOfMemorySaysSo()
    {
        SKIP_UNDER_SANITIZER();
        std::mt19937 random(3);
        std::uniform_real_distribution<double> share;
        std::vector<glm::dvec2> sites(400'000);
        std::ranges::generate(sites, [&] { return glm::dvec2{share(random), share(random)}; });

        const MemoryLimit limit(20'000'000);
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, std::ignore = delaunay(sites));
    }
};

QTEST_GUILESS_MAIN(ColumnsTest)
#include "columns_test.moc"
