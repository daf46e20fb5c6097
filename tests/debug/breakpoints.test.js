import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Project } from './session.js';

test('breakpoints move to code, and have conditions and messages', async t => {
    const project = new Project(t, { 'scripts/main.as': `
        class Main : Component {
            string name = "hero";
            Main@ nobody;
            void OnUpdate(float dt) override {
                // A comment.

                int total = 0;
                for (int i = 0; i < 3; i++) total += i;
                if (total > 0) total = -total;
                Print(total);
            }
        }  // The end.` });
    const session = await project.debug({ frames: 4 });
    const placed = await session.breakAt(
        'A comment', 'The end', { at: 'Print', condition: 'totl > 1' }, { at: 'Print', condition: 'total = 1' },
        { at: 'Print', logMessage: '{total' });
    assert.deepEqual(placed.map(each => each.verified), [true, false, false, false, false]);
    assert.equal(placed[0].line, project.line('int total'));
    assert.match(placed[2].message, /totl.*did you mean 'total'/);
    const stop = await session.begin();
    assert.deepEqual([stop.reason, stop.code, stop.hitBreakpointIds], ['breakpoint', 'int total = 0;', [placed[0].id]]);
    assert.equal(stop.stack[0].source.path, project.path());

    await session.breakAt(
        { at: 'for (', condition: 'i == 2 && world.frame == 1' },
        { at: 'if (total', logMessage: '{name + "!"} has {total} in {world.frame}, {nobody.name}' });
    await session.go('continue');
    assert.deepEqual([await session.value('i'), await session.value('total')], ['2', '1']);
    assert.equal(session.output.console, 'hero! has 3 in 0, <a null handle was used>\n');

    // A line with two statements is hit once, and a condition that fails stops.
    await session.breakAt('if (total', { at: 'Print', condition: 'nobody.name == ""' });
    assert.deepEqual(await session.walk('continue', 2), ['if (total > 0) total = -total;', 'Print(total);']);
    assert.match(session.output.console, /condition failed: a null handle was used/);

    await session.breakAt();
    assert.equal((await session.go('continue')).reason, 'terminated');
    assert.deepEqual([session.output.stdout, session.exitCode], ['-3\n'.repeat(4), 0]);
});

test('probes and conditions take no step of the budget', async t => {
    const project = new Project(t, { 'tickwork.yaml': 'script_step_budget: 300', 'scripts/main.as': `
        int Next(int n) { return n + 1; }
        class Main : Component {
            int turns = 0;
            void OnUpdate(float dt) override {
                while (true) turns = Next(turns);
            }
            void OnDestroy() override { Print(turns); }
        }` });
    const session = await project.debug({ frames: 1 }, { at: 'while', condition: 'Next(turns) == 100' });
    assert.equal((await session.begin()).reason, 'breakpoint');
    assert.match((await session.go('continue')).text, /exceeded its step budget of 300/);
    await session.go('continue');
    assert.equal(session.output.stdout, project.run('run', '--frames', '1').stdout);
});

test('an error stops where it is raised, unless it will be caught', async t => {
    const project = new Project(t, { 'scripts/main.as': `
        int Item(const array<int> &in items, int index) {
            return items[index];
        }
        class Main : Component {
            array<int> items = {1, 2};
            void OnUpdate(float dt) override {
                try { Item(items, 7); } catch { Print("caught"); }
                try { items.sort(function(a, b) { throw("no order"); return true; }); } catch {}
                int index = 2 + world.frame;
                Item(items, index);
            }
        }` });
    const session = await project.debug({ frames: 3 });
    const stop = await session.begin();
    const message = 'index 2 is out of bounds for an array of 2';
    assert.deepEqual([stop.reason, stop.text], ['exception', message]);
    assert.deepEqual(stop.stack.map(frame => frame.code), ['return items[index];', 'Item(items, index);']);
    assert.equal((await session.exceptionInfoRequest({ threadId: 1 })).body.description, message);
    await assert.rejects(session.value('items[index + 1]'), /index 3/);

    assert.match((await session.go('continue')).text, /index 3/);
    assert.match(session.output.stderr, new RegExp(`^scripts/main.as:3:\\d+: error: ${message}`));
    assert.equal((await session.go('reverseContinue')).text, message);
    assert.deepEqual(await session.walk('stepBack', 2), ['return items[index];', 'Item(items, index);']);
    await assert.rejects(session.exceptionInfoRequest({ threadId: 1 }), /not stopped at an error/);

    await session.setExceptionBreakpointsRequest({ filters: [] });
    assert.equal((await session.go('continue')).reason, 'terminated');
    assert.deepEqual([session.output.stdout, session.exitCode], ['caught\n'.repeat(3), 1]);
    assert.equal(session.output.stderr.match(/error:/g).length, 1);
});
