#include "core/link/link_client.h"

#include "core/formats/recordings/recording_format.h"
#include "core/link/channel.h"

namespace waywright {

struct LinkClient::Connection {
    void begin(std::error_code error)
    {
        if (error) {
            end = "the game cannot be reached: " + error.message();
            return;
        }
        channel = std::make_shared<Channel>(std::move(socket), "the game");
        channel->allowMessagesOf(largestRecordingPart);
        channel->start([this](LinkMessage message) { received.push_back(std::move(message)); },
                       [this](const std::string& reason) { end = reason; });
        channel->send(std::move(early));
    }

    asio::io_context context;
    asio::ip::tcp::socket socket{context};
    std::shared_ptr<Channel> channel;
    std::string early; ///< What was sent before it had connected.
    std::vector<LinkMessage> received;
    std::optional<std::string> end;
};

LinkClient::LinkClient(const RunningGame& game, std::string first)
    : m_connection(std::make_unique<Connection>())
{
    Connection& connection = *m_connection;
    connection.early = std::move(first);
    std::error_code invalid;
    const asio::ip::address address = asio::ip::make_address(game.address, invalid);
    if (invalid)
        connection.end = "'" + game.address + "' is not an IP address";
    else
        connection.socket.async_connect({address, static_cast<std::uint16_t>(game.port)},
                                        [&connection](std::error_code error) { connection.begin(error); });
}

LinkClient::~LinkClient() = default;

std::vector<LinkMessage> LinkClient::receive(std::chrono::milliseconds wait)
{
    // A game that floods it must not keep it from returning.
    constexpr std::size_t mostAtOnce = 1024;
    Connection& connection = *m_connection;
    const auto deadline = std::chrono::steady_clock::now() + wait;
    while (connection.received.empty() && !connection.end && connection.context.run_one_until(deadline) > 0) {
    }
    while (connection.received.size() < mostAtOnce && connection.context.poll_one() > 0) {
    }
    return std::exchange(connection.received, {});
}

void LinkClient::send(std::string message)
{
    if (m_connection->channel)
        m_connection->channel->send(std::move(message));
    else
        m_connection->early += message;
}

void LinkClient::close(const std::string& reason)
{
    if (m_connection->channel)
        m_connection->channel->close(reason);
    m_connection->end = reason;
}

const std::optional<std::string>& LinkClient::end() const
{
    return m_connection->end;
}

} // namespace waywright
