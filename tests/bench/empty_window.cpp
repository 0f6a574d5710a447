// Prints the median milliseconds between frames of a 1280x720 QOpenGLWidget that only clears itself.

#include <QApplication>
#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>

#include <algorithm>
#include <iostream>
#include <vector>

namespace {

class EmptyView : public QOpenGLWidget {
protected:
    void paintGL() override { context()->functions()->glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT); }
};

}  // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    std::vector<double> intervals;
    QElapsedTimer timer;
    timer.start();

    EmptyView view;
    QObject::connect(&view, &QOpenGLWidget::frameSwapped, [&] {
        intervals.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        timer.restart();
        if (intervals.size() < 300) {
            view.update();
        } else {
            QApplication::quit();
        }
    });
    view.resize(1280, 720);
    view.show();
    QApplication::exec();

    std::ranges::sort(intervals);
    std::cout << intervals[intervals.size() / 2] << '\n';
}
