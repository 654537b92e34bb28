#pragma once

#include <QTemporaryDir>

namespace waywright {

/// Make one before the application, so that it neither reads nor changes the user's settings and samples.
class PrivateHome {
public:
    PrivateHome()
    {
        for (const char* variable :
             {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "WAYWRIGHT_GAMES"})
            qputenv(variable, m_folder.path().toUtf8());
    }

private:
    QTemporaryDir m_folder;
};

} // namespace waywright
