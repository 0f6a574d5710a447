#include "tests/ui/allocation_limit.h"
#include "tests/ui/driver.h"
#include "ui/widgets/display_text.h"

#include <QDialog>
#include <QMenu>
#include <QPushButton>

using namespace fellwalk;

namespace {

constexpr auto flatSquare = "v 0 0 7\nv 80 0 7\nv 80 60 7\nv 0 60 7\nf 1 2 3 4\n";
constexpr auto onlyAWall = "v 0 0 0\nv 80 0 0\nv 80 0 60\nv 0 0 60\nf 1 2 3 4\n";

[[noreturn]] void fail()
{
    throw std::runtime_error("It broke.");
}

class FailsToPaint : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent* /*event*/) override { fail(); }
};

/// The scene is as it was opened, and the window still moves, draws and runs its menus.
void verifyWhole(Driver& driver)
{
    QVERIFY(near(driver.readout().groundZ, 100.0));
    const int frames = driver.frames;
    driver.holdUntil(Qt::Key_W, [&] { return driver.readout().point.y > 2200.1 && driver.frames > frames; });
    driver.choose("Add Viewpoint");
    QCOMPARE(driver.document.annotations().viewpoints.size(), 1U);
}

}  // namespace

class FailuresTest : public QObject {
    Q_OBJECT

private slots:
    void preferencesAmongTheFlagsOutlastAFirstFileThatFails()
    {
        Driver driver;
        const Flags flags{{"eye-height", "3"}, {"quality", "low"}, {"invert-mouse", "on"}, {"exaggeration", "2"}};
        driver.loader.open(toPath(driver.write("bad.asc", "ncols three")), flags);
        EVENTUALLY(driver.viewport.notice().contains("bad.asc"));

        driver.loader.open(toPath(driver.write("ridge.asc", Driver::ridgeGrid())));
        driver.waitUntilLoaded();
        QVERIFY(driver.document.hasTerrain() && driver.settings().invertMouse);
        QCOMPARE(driver.settings().eyeHeight, 3.0);
        QCOMPARE(driver.settings().exaggeration, 1.0);
    }

    void exceptionFromAnywhereBecomesANotice()
    {
        Driver driver;
        driver.openRidge();
        const auto isNoticed = [&](const QString& words) {
            const bool hasCome = QTest::qWaitFor([&] { return driver.viewport.notice().contains(words); }, patience);
            driver.viewport.hideNotice();
            return hasCome;
        };

        QTimer::singleShot(0, &driver.window, fail);
        QVERIFY(isNoticed("It broke."));
        QMetaObject::invokeMethod(&driver.window, [] { throw 7; }, Qt::QueuedConnection);
        QVERIFY(isNoticed("not known"));

        auto* entry = driver.window.findChild<QMenu*>()->addAction("Break", [] { throw std::bad_alloc(); });
        entry->setObjectName("Break");
        driver.choose("Break");
        QVERIFY(isNoticed("not enough memory"));

        connect(&driver.view, &PerspectiveView::frameDrawn, &driver.view, fail, Qt::SingleShotConnection);
        driver.view.update();
        QVERIFY(isNoticed("It broke."));

        QDialog dialog(&driver.window);
        driver.dialogs.expect([](QDialog& asked) {
            QTimer::singleShot(0, &asked, [&] {
                QTimer::singleShot(0, &asked, &QDialog::accept);
                fail();
            });
            QVERIFY(QTest::qWaitFor([&] { return asked.isHidden(); }, patience));
        });
        QCOMPARE(dialog.exec(), QDialog::Accepted);
        QVERIFY(isNoticed("It broke."));

        {
            FailsToPaint widget(driver.window.centralWidget());
            widget.setGeometry(200, 200, 20, 20);
            widget.show();
            QVERIFY(isNoticed("It broke."));
        }
        verifyWhole(driver);
    }

    void jobReportsWhatItsWorkOrItsFinisherThrows()
    {
        BackgroundJob job;
        QStringList messages;
        connect(&job, &BackgroundJob::failed, &job, [&](const QString& message) { messages << message; });

        job.start([](const Progress&) -> BackgroundJob::Finish { throw 7; });
        EVENTUALLY(messages.size() == 1);
        job.start([](const Progress&) -> BackgroundJob::Finish { return fail; });
        EVENTUALLY(messages.size() == 2);
        QVERIFY(messages[0].contains("not known") && messages[1] == "It broke." && !job.isRunning());
    }

    void reloadThatLeavesNoGroundKeepsTheTerrain()
    {
        Driver driver;
        driver.loader.open(toPath(driver.write("level.obj", flatSquare)), {{"up", "z"}, {"quality", "low"}});
        driver.waitUntilLoaded();
        const auto isRefused = [&] {
            const QString notice = driver.viewport.notice();
            return notice.contains("level.obj") && notice.contains("stays as it was");
        };

        driver.document.settingsModel().set("up", "x");
        EVENTUALLY(isRefused());
        QVERIFY(driver.settings().import.up == Axis::Z && near(driver.readout().groundZ, 7.0));

        driver.viewport.hideNotice();
        driver.write("level.obj", onlyAWall);
        EVENTUALLY(isRefused());
        QVERIFY(near(driver.readout().groundZ, 7.0));
    }

    void runningOutOfMemoryInOpenRouteLeavesTheScene()
    {
        Driver driver;
        driver.openRidge();
        driver.dialogs.chooseFile(
            driver.write("long.csv", "x,y\n" + QByteArray("1100,2100\n1101,2100\n").repeated(100000)));
        largestAllocation = 4000000;
        driver.choose("Open Route");
        largestAllocation = SIZE_MAX;

        EVENTUALLY(driver.viewport.notice().contains("memory"));
        QVERIFY(driver.document.annotations().routes.empty());
        verifyWhole(driver);
    }

    void viewThatIsResizedAsASceneOpensDrawsTheNewTerrain()
    {
        Driver driver;
        driver.openRidge();
        connect(&driver.document, &Document::opened, &driver.view, [&] { driver.view.resize(300, 200); });
        driver.loader.open(RandomSource{1}, {{"detail", "4"}});
        driver.waitUntilLoaded();
        driver.waitUntilStill();
        QCOMPARE(driver.viewport.notice(), "");
    }

    void failureWaitsForNoOfferAndLosesNone()
    {
        Driver driver;
        driver.viewport.noticeBar().post({NoticeTopic::Recovery, "Offer"});
        driver.viewport.showNotice("First");
        driver.viewport.showNotice("Second");
        QCOMPARE(driver.viewport.notice(), "Second");
        driver.click("dismiss");
        QCOMPARE(driver.viewport.notice(), "Offer");
    }
};

WINDOW_TEST_MAIN(FailuresTest)
#include "failures_test.moc"
