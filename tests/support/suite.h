#pragma once

#include <QTest>

#include <functional>

namespace waywright {

/// Makes a test class runnable by the name of its file, without `_test.cpp`.
bool addSuite(const char* name, std::function<QObject*()> make);

template <typename Test>
bool addSuite(const char* name)
{
    return addSuite(name, [] { return new Test; });
}

/// Runs the suite that the first argument names, or all. Further arguments go to Qt Test.
int runSuites(QStringList arguments);

} // namespace waywright
