import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Project } from './session.js';

test('tasks are threads, and a step stays with its task through a wait', async t => {
    const project = new Project(t, { 'scripts/main.as': `
        class Main : Component {
            int heard = 0;
            void OnStart() override {
                string name = "echo";
                Start(Callback(Intro));
                Start(function() {
                    int count = 1;
                    { int count = 2; heard = WaitForMessage(1000).value + count + name.length(); }
                });
            }
            void OnUpdate(float dt) override {
                if (world.frame == 50) entity.Send(Message(1000, 10));
            }
            void Say(const string &in words) {
                WaitFrames(10);
                Print(words);
            }
            void Intro() {
                array<string> lines = {"who", "goes"};
                Say(lines[0]);
                Say(lines[1]);
                WaitUntil(function() { return heard > 0; });
                Print("through");
            }
        }` });
    const session = await project.debug({ frames: 60 }, 'Say(lines[0])');
    const frame = async () => Number(await session.value('world.frame'));
    const threads = async () => (await session.threadsRequest()).body.threads;

    const first = await session.begin();
    const intro = first.threadId;
    assert.deepEqual(first.stack.map(each => each.name), ['Main::Intro']);
    assert.deepEqual((await session.stack(1)).map(each => each.code), ['Start(Callback(Intro));']);
    assert.deepEqual((await threads()).map(each => each.id), [1, intro]);

    const second = await session.go('next');
    assert.deepEqual([second.threadId, second.code], [intro, 'Say(lines[1]);']);
    const start = await frame();
    assert.ok(start >= 9);
    assert.deepEqual(await session.walk('stepIn', 2), ['WaitFrames(10);', 'Print(words);']);
    assert.equal(await frame(), start + 10);
    assert.equal(await session.value('lines', (await session.stack(intro))[1].id), '["who", "goes"]');

    // The task that waits meanwhile.
    const listener = (await threads())[2];
    assert.match(listener.name, /function in Main::OnStart, for Main of Hero #1, waits for message 1000$/);
    const [waiting] = await session.stack(listener.id);
    assert.match(waiting.code, /WaitForMessage/);
    assert.equal(await session.value('name + count + heard', waiting.id), '"echo20"');

    await session.breakAt('Print("through")');
    await session.go('continue');
    assert.deepEqual(await session.walk('stepBack', 2),
        ['WaitUntil(function() { return heard > 0; });', 'Say(lines[1]);']);
    assert.equal(await frame(), start);

    await session.watch('heard');
    const changed = await session.go('continue');
    assert.deepEqual([changed.threadId, changed.description], [listener.id, 'heard changes from 0 to 16']);
    assert.match((await session.stack(1))[0].code, /entity.Send/);
    await session.breakAt();
    assert.equal((await session.go('next', intro)).code, 'Print("through");');
    assert.match((await session.go('reverseContinue')).code, /WaitForMessage/);
    assert.deepEqual([await frame(), await session.value('heard')], [50, '0']);

    assert.equal((await session.go('continue')).reason, 'terminated');
    const plain = project.run('run', '--frames', '60', '--hash');
    assert.equal(session.output.stdout, plain.stdout);
    assert.equal(session.output.console, plain.stderr.match(/hash \w+\n/)[0]);
});
