#include "tests/support/suite.h"

#include <map>
#include <memory>

namespace waywright {
namespace {

std::map<QString, std::function<QObject*()>>& suites()
{
    static std::map<QString, std::function<QObject*()>> all;
    return all;
}

} // namespace

bool addSuite(const char* name, std::function<QObject*()> make)
{
    return suites().emplace(name, std::move(make)).second;
}

int runSuites(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qCritical("There is no suite '%s'", qPrintable(wanted));
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(std::unique_ptr<QObject>(make()).get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

} // namespace waywright
