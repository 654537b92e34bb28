#pragma once

#include "tests/support/fixtures.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace waywright {

struct Answer {
    int status;
    QJsonObject json;
    QString errors;

    QJsonValue operator[](const char* key) const { return json[key]; }
};

inline void startIn(const Path& folder, const QString& arguments, QProcess& process)
{
    process.setWorkingDirectory(QString::fromStdString(textOf(folder)));
    process.start(QCoreApplication::applicationDirPath() + "/waywright", QProcess::splitCommand(arguments)
                                                                             << "--json");
}

inline Answer answerOf(QProcess& process)
{
    process.waitForFinished(120000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QJsonDocument::fromJson(process.readAllStandardOutput()).object(),
            QString::fromUtf8(process.readAllStandardError())};
}

/// Runs the command line with `--json`.
inline Answer runIn(const Path& folder, const QString& arguments)
{
    QProcess process;
    startIn(folder, arguments, process);
    return answerOf(process);
}

} // namespace waywright
