#pragma once

#include "core/link/messages.h"
#include "core/link/running_games.h"

namespace waywright {

/// An editor's end of the link. It works only while it is asked to `receive`, so the game can tell when
/// the editor hangs.
class LinkClient {
public:
    /// `first` is the hello.
    LinkClient(const RunningGame& game, std::string first);
    LinkClient(const LinkClient&) = delete;
    LinkClient& operator=(const LinkClient&) = delete;
    ~LinkClient();

    /// Waits up to so long for one to come.
    std::vector<LinkMessage> receive(std::chrono::milliseconds wait);
    void send(std::string message);
    void close(const std::string& reason);

    /// Why it has ended, if it has.
    [[nodiscard]] const std::optional<std::string>& end() const;

private:
    struct Connection;
    std::unique_ptr<Connection> m_connection;
};

} // namespace waywright
