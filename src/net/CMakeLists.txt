tickwork_module(net
    SOURCES
        common/bits.cpp common/cipher.cpp common/fingerprint.cpp common/secure_transport.cpp common/udp.cpp
        common/smoothing.cpp

        replication/builder.cpp replication/calls.cpp replication/client.cpp replication/describe.cpp
        replication/feed.cpp replication/interest.cpp replication/lag_compensation.cpp replication/locator.cpp replication/machines.cpp
        replication/net.cpp
        replication/packets.cpp replication/players.cpp replication/pose.cpp
        replication/pose_history.cpp replication/predictor.cpp
        replication/receiver.cpp replication/replica.cpp replication/server.cpp replication/shadow.cpp
        replication/sharing.cpp replication/sources.cpp replication/unshared.cpp replication/values.cpp
        replication/meter.cpp replication/numbering.cpp replication/persona.cpp replication/roster.cpp
    PUBLIC tickwork::model tickwork::physics tickwork::state
    PRIVATE PkgConfig::tickwork_enet PkgConfig::tickwork_sodium)
