tickwork_module(net
    SOURCES bits.cpp builder.cpp calls.cpp cipher.cpp client.cpp describe.cpp feed.cpp fingerprint.cpp interest.cpp
        locator.cpp receiver.cpp net.cpp packets.cpp players.cpp pose.cpp predictor.cpp replica.cpp secure_transport.cpp
        server.cpp shadow.cpp sharing.cpp sources.cpp udp.cpp unshared.cpp values.cpp
    PUBLIC tickwork::model tickwork::physics tickwork::state
    PRIVATE PkgConfig::tickwork_enet PkgConfig::tickwork_sodium)
