import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';

import { Project } from './session.js';

test('steps go in, over and out, and on into the next callback', async t => {
    const project = new Project(t, { 'scripts/main.as': `
        int Twice(int n) {
            int result = n * 2;
            return result;
        }
        int Factorial(int n) {
            if (n <= 1) return 1;
            int below = Factorial(n - 1);
            return n * below;
        }
        class Main : Component {
            int total = 0;
            void OnUpdate(float dt) override {
                int sum = Twice(1) + Twice(2);
                for (int i = 0; i < 2; i++) {
                    total += i;
                }
                for (int k = 0; k < 2; k++) sum += k;
                do {
                    sum--;
                } while (sum > 5);
                total += Factorial(3);
                entity.Send(Message(1000));
            }
            void OnMessage(const Message &in message) override {
                total++;
            }
        }` });
    const session = await project.debug({ frames: 3, stopOnEntry: true });
    assert.equal((await session.begin()).reason, 'entry');

    const first = 'int sum = Twice(1) + Twice(2);';
    const head = 'for (int i = 0; i < 2; i++) {';
    const short = 'for (int k = 0; k < 2; k++) sum += k;';
    assert.deepEqual(await session.walk('next', 15), [
        head, 'total += i;', head, 'total += i;', head, short, short, short,
        'do {', 'sum--;', '} while (sum > 5);', 'sum--;', '} while (sum > 5);',
        'total += Factorial(3);', 'entity.Send(Message(1000));']);

    const handler = await session.go('stepIn');
    assert.equal(handler.reason, 'step');
    assert.deepEqual(handler.stack.map(frame => frame.name), ['Main::OnMessage', 'Main::OnUpdate']);
    assert.equal((await session.go('next')).code, first);
    assert.equal(await session.value('world.frame'), '1');

    // The second call on the line has the same depth as the first, and is stepped over all the same.
    assert.deepEqual(await session.walk('stepIn', 2), ['int result = n * 2;', 'return result;']);
    assert.equal((await session.go('next')).code, head);

    await session.breakAt({ at: 'int below', condition: 'n == 2' });
    const { stack } = await session.go('continue');
    assert.deepEqual(stack.map(frame => frame.name), ['Factorial', 'Factorial', 'Main::OnUpdate']);
    assert.equal(await session.value('n', stack[1].id), '3');
    assert.equal((await session.go('next')).stack.length, 3);
    assert.equal((await session.go('stepOut')).code, 'return n * below;');
    assert.equal(await session.value('below'), '2');
    assert.deepEqual(await session.walk('stepOut', 2), ['entity.Send(Message(1000));', first]);
});

test('a pause interrupts an endless loop, and a game in which no script runs', async t => {
    const project = new Project(t, {
        'tickwork.yaml': 'script_step_budget: 1000000000000',
        'scenes/idle.yaml': 'entities: [{name: Rock, position: [1, 2, 3]}]',
        'scripts/main.as': `
            class Main : Component {
                void OnUpdate(float dt) override {
                    Print("spinning");
                    while (true) {}
                }
                void OnDestroy() override { Print("destroyed"); }
            }` });
    const spinning = await project.debug({});
    await Promise.all([once(spinning, 'output'), spinning.configurationDoneRequest()]);
    await assert.rejects(spinning.stackTraceRequest({ threadId: 1 }), /not stopped/);
    const stop = await spinning.go('pause', 1);
    assert.deepEqual([stop.reason, stop.code], ['pause', 'while (true) {}']);
    await spinning.continueRequest({ threadId: 1 });
    assert.equal((await spinning.go('terminate')).reason, 'terminated');
    assert.deepEqual(spinning.output, { stdout: 'spinning\n', stderr: '', console: '' });

    const idle = await project.debug({ scene: 'idle' });
    await idle.configurationDoneRequest();
    assert.equal((await idle.go('pause', 1)).stack[0].source, undefined);
    assert.equal((await idle.find('Entities', 'Rock', 'position')).value, '(1, 2, 3)');
    assert.equal(await idle.value('world.Find("Rock").position.y'), '2');
});
