#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include <clocale>

namespace waywright {

/// While it lives, this process and those that it starts are in German, where a half is 0,5.
class CommaLocale {
public:
    CommaLocale()
    {
        QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", m_folder.filePath("de_DE.UTF-8")});
        qputenv("LOCPATH", m_folder.path().toUtf8());
        qputenv("LC_ALL", "de_DE.UTF-8");
        std::setlocale(LC_ALL, ""); // As QApplication does.
    }

    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;

    ~CommaLocale()
    {
        qunsetenv("LOCPATH");
        qputenv("LC_ALL", m_formerVariable);
        std::setlocale(LC_ALL, m_former.c_str());
    }

    [[nodiscard]] static bool isInForce() { return std::to_string(0.5).starts_with("0,5"); }

private:
    QTemporaryDir m_folder;
    QByteArray m_formerVariable = qgetenv("LC_ALL");
    std::string m_former = std::setlocale(LC_ALL, nullptr);
};

} // namespace waywright
