#include "core/link/channel.h"

#include "core/base/bytes.h"
#include "core/formats/recordings/recording_format.h"

#include <asio/read.hpp>
#include <asio/write.hpp>
#include <fmt/format.h>

namespace waywright {

Channel::Channel(asio::ip::tcp::socket socket, std::string peer)
    : m_socket(std::move(socket)), m_lingering(m_socket.get_executor()), m_peer(std::move(peer))
{
    std::error_code ignored;
    std::ignore = m_socket.set_option(asio::ip::tcp::no_delay(true), ignored);
}

void Channel::start(Take take, End end)
{
    m_take = std::move(take);
    m_end = std::move(end);
    readHeader();
}

void Channel::readHeader()
{
    m_received.clear();
    asio::async_read(m_socket, asio::dynamic_buffer(m_received), asio::transfer_exactly(blockHeaderSize),
                     [this, kept = shared_from_this()](std::error_code error, std::size_t count) {
                         if (error) {
                             drop(m_peer +
                                  (count > 0 ? " has gone, in the middle of a message" : " has gone"));
                             return;
                         }
                         const std::size_t size = wordAt(m_received, 1);
                         if (size > m_largestMessage)
                             close(fmt::format("{} sent a message of {} bytes, and the limit is {}", m_peer,
                                               size, m_largestMessage));
                         m_hasEnded ? drain() : readContent(m_received.front(), size);
                     });
}

void Channel::readContent(char kind, std::size_t size)
{
    // The buffer grows as bytes come, so a size alone takes no memory.
    m_received.clear();
    asio::async_read(m_socket, asio::dynamic_buffer(m_received), asio::transfer_exactly(size),
                     [this, kind, kept = shared_from_this()](std::error_code error, std::size_t) {
                         if (error) {
                             drop(m_peer + " has gone, in the middle of a message");
                             return;
                         }
                         if (kind == LinkMessage::farewell)
                             drop(m_received.substr(0, 1000));
                         else if (!m_hasEnded)
                             m_take({kind, std::exchange(m_received, {})});
                         m_hasEnded ? drain() : readHeader();
                     });
}

/// To close a socket that has unread bytes resets it, and the other side would lose the reason.
void Channel::drain()
{
    m_received.resize(4096);
    m_socket.async_read_some(asio::buffer(m_received),
                             [this, kept = shared_from_this()](std::error_code error, std::size_t) {
                                 error ? drop({}) : drain();
                             });
}

void Channel::send(std::string message)
{
    if (m_hasEnded)
        return;
    m_bytesWaiting += message.size();
    m_waiting.push_back(std::move(message));
    if (m_waiting.size() == 1)
        writeNext();
}

void Channel::writeNext()
{
    asio::async_write(m_socket, asio::buffer(m_waiting.front()),
                      [this, kept = shared_from_this()](std::error_code error, std::size_t count) {
                          // Reading fails too, once it has had any farewell.
                          if (error)
                              return;
                          m_bytesWaiting -= count;
                          m_waiting.pop_front();
                          if (!m_waiting.empty())
                              writeNext();
                      });
}

void Channel::close(const std::string& reason)
{
    if (m_hasEnded)
        return;
    send(farewellWith(reason));
    m_lingering.expires_after(std::chrono::seconds(2));
    m_lingering.async_wait([this, kept = shared_from_this()](std::error_code) { drop({}); });
    announceEnd(reason);
}

void Channel::drop(const std::string& reason)
{
    std::error_code ignored;
    std::ignore = m_socket.close(ignored);
    m_lingering.cancel();
    announceEnd(reason);
}

void Channel::announceEnd(const std::string& reason)
{
    if (!std::exchange(m_hasEnded, true))
        m_end(reason);
}

} // namespace waywright
