#include "app/editor/start_up.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    // So that a test neither reads nor changes the user's settings and samples.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    const QApplication application(argc, argv);
    waywright::prepareApplication();
    return waywright::runSuites(QCoreApplication::arguments());
}
