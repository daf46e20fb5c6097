tickwork_module(net
    SOURCES
        common/bits.cpp common/cipher.cpp common/fingerprint.cpp common/impairment.cpp common/secure_transport.cpp
        common/smoothing.cpp common/udp.cpp

        replication/builder.cpp replication/calls.cpp replication/client.cpp replication/describe.cpp
        replication/feed.cpp replication/interest.cpp replication/lag_compensation.cpp replication/locator.cpp
        replication/machines.cpp replication/meter.cpp replication/net.cpp replication/numbering.cpp
        replication/packets.cpp replication/persona.cpp replication/players.cpp replication/pose.cpp
        replication/pose_history.cpp replication/predictor.cpp replication/receiver.cpp replication/replica.cpp
        replication/roster.cpp replication/server.cpp replication/shadow.cpp replication/sharing.cpp
        replication/sources.cpp replication/unshared.cpp replication/values.cpp

        rollback/guest.cpp rollback/host.cpp rollback/link.cpp rollback/messages.cpp rollback/session.cpp
        rollback/simulation.cpp rollback/sounds.cpp
    PUBLIC tickwork::audio tickwork::model tickwork::physics tickwork::state
    PRIVATE PkgConfig::tickwork_enet PkgConfig::tickwork_sodium)
