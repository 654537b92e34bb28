#pragma once

#include "core/link/messages.h"
#include "core/link/running_games.h"

namespace waywright {

/// A game's end of the link. It does all that can wait or be slow on a thread of its own, and admits one
/// editor at a time.
class LinkServer {
public:
    struct Options {
        std::string name;
        std::string level;
        std::string address; ///< Loopback if it is empty.
        int port = 0;        ///< Any free one for 0.
        bool isWatchOnly = false;
        /// How long a hello may take, and a pause lasts without a heartbeat.
        std::chrono::milliseconds patience{5000};
        std::size_t mostBytesWaiting = 64 << 20;
    };

    /// Each editor's stay has a number of its own. 0 says that the editor has left.
    struct Visit {
        int number = 0;
    };
    using Mail = std::variant<Visit, LinkRequest>;

    static Result<std::unique_ptr<LinkServer>> open(Options options);

    LinkServer() = default;
    LinkServer(const LinkServer&) = delete;
    LinkServer& operator=(const LinkServer&) = delete;
    virtual ~LinkServer() = default;

    [[nodiscard]] virtual const RunningGame& game() const = 0;

    /// It takes no lock if there is none.
    virtual std::vector<Mail> takeMail() = 0;

    /// `make` runs on the link's thread, and holds about `size` bytes until then. If it fails, or too much is
    /// waiting, the visit ends.
    virtual void send(Visit visit, std::size_t size, std::function<Result<std::string>()> make) = 0;
};

} // namespace waywright
