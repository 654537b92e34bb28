#pragma once

#include "core/link/messages.h"

#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include <deque>

namespace waywright {

/// Whole messages over one socket. Only the thread that runs the socket's context may use it.
class Channel : public std::enable_shared_from_this<Channel> {
public:
    using Take = std::function<void(LinkMessage)>;
    using End = std::function<void(const std::string& reason)>;

    /// `peer` is what reasons call the other side, such as "the game".
    Channel(asio::ip::tcp::socket socket, std::string peer);

    /// `end` is called once, however it ends, and then nothing more is.
    void start(Take take, End end);
    void allowMessagesOf(std::size_t bytes) { m_largestMessage = bytes; }
    void send(std::string message);
    [[nodiscard]] std::size_t bytesWaiting() const { return m_bytesWaiting; }

    /// Tells the other side why, after what is waiting, if that takes no more than a moment.
    void close(const std::string& reason);

private:
    void readHeader();
    void readContent(char kind, std::size_t size);
    void writeNext();
    void drain();
    void drop(const std::string& reason);
    void announceEnd(const std::string& reason);

    asio::ip::tcp::socket m_socket;
    asio::steady_timer m_lingering;
    std::string m_peer;
    Take m_take;
    End m_end;
    bool m_hasEnded = false;
    std::size_t m_largestMessage = 1024;
    std::string m_received;
    std::deque<std::string> m_waiting;
    std::size_t m_bytesWaiting = 0;
};

} // namespace waywright
