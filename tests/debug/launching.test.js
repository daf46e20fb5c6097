import assert from 'node:assert/strict';
import process from 'node:process';
import { test } from 'node:test';

import { Project } from './session.js';

const files = {
    'tickwork.yaml': 'input: {jump: [space]}',
    'input.yaml': '[{frame: 2, action: jump, value: 1}]',
    'scripts/main.as': `
        class Main : Component {
            int jumps = 0;
            void OnUpdate(float dt) override {
                if (input.Pressed("jump"))
                    jumps++;
                Print(jumps);
            }
        }`,
    'tests/jumping.as': `
        [Test] void Jumps() {
            world.LoadScene("main");
            Main@ hero = Main::Of(world.Find("Hero"));
            RunFrames(2);
            input.Set("jump", 1);
            RunFrames(2);
            hero.jumps += 10;
            RunFrames(2);
            ExpectEqual(hero.jumps, 2);
        }`,
};

test('a run resumes from a save, and from a recording with its input', async t => {
    const project = new Project(t, files);
    const [load, replay] = [project.path('five.save'), project.path('five.replay')];
    const plain = project.run('run', '--frames', '5', '--fps', '50', '--input', project.path('input.yaml'), '--hash',
        '--save', load, '--record', replay);

    const loaded = await project.debug({ load, frames: 2, stopOnExit: true });
    assert.equal((await loaded.begin()).description, 'the run is at its end');
    assert.equal(await loaded.value('world.frame'), '7');
    assert.equal((await loaded.go('reverseContinue')).reason, 'entry');
    assert.deepEqual([await loaded.value('world.frame'), await loaded.value('jumps')], ['5', '1']);

    const replayed = await project.debug({ replay }, { at: 'Print', condition: 'world.frame == 4' });
    await replayed.begin();
    await replayed.breakAt('jumps++');
    await replayed.go('reverseContinue');
    assert.deepEqual([await replayed.value('world.frame'), await replayed.value('dt')], ['2', '0.02']);
    assert.equal((await replayed.go('continue')).reason, 'terminated');
    const hash = plain.stderr.match(/hash \w+\n/)[0];
    assert.deepEqual(replayed.output, { stdout: plain.stdout, stderr: '', console: hash });
});

test('what physics changes is blamed on no statement', { skip: process.env.TICKWORK_PHYSICS === '0' }, async t => {
    const project = new Project(t, {
        'scenes/main.yaml': 'entities: [{name: Crate, components: {RigidBody: {}}}]',
        'tests/crate.as': `
            [Test] void Floats() {
                world.LoadScene("main");
                Entity crate = world.Find("Crate");
                RunFrames(5);
                ExpectEqual(crate.position.y, 0);
            }` });
    const session = await project.debug({ test: 'Floats' });
    await session.begin();
    await session.watch('crate.position');
    for (const frame of ['5', '4']) {
        assert.equal((await session.go('reverseContinue')).reason, 'data breakpoint');
        assert.equal(await session.value('world.frame'), frame);
    }
});

test('a failed test is followed backwards, and so is its recording', async t => {
    const project = new Project(t, files);
    const tested = await project.debug({ test: 'Jumps' });
    const failure = await tested.begin();
    assert.deepEqual([failure.reason, failure.text], ['exception', 'expected 2, but got 11']);
    await tested.watch('hero.jumps');
    assert.equal((await tested.go('reverseContinue')).code, 'hero.jumps += 10;');
    const { stack } = await tested.go('reverseContinue');
    assert.deepEqual(stack.map(frame => frame.code), ['jumps++;', 'RunFrames(2);']);
    await tested.setDataBreakpointsRequest({ breakpoints: [] });
    assert.deepEqual(await tested.walk('next', 2), ['Print(jumps);', 'if (input.Pressed("jump"))']);
    assert.equal((await tested.go('stepOut')).code, 'hero.jumps += 10;');
    assert.deepEqual(await tested.walk('next', 2), ['RunFrames(2);', 'ExpectEqual(hero.jumps, 2);']);
    assert.equal((await tested.go('continue')).reason, 'exception');
    assert.equal((await tested.go('continue')).reason, 'terminated');
    assert.deepEqual([tested.output.stdout, tested.exitCode], ['0\n0\n1\n1\n11\n11\n', 1]);

    project.run('test');
    const replayed = await project.debug({ replay: project.path('test-replays/Jumps.replay'), stopOnExit: true });
    await replayed.begin();
    await replayed.watch('Entities', 'Hero', 'Main', 'jumps');
    // What the test itself did is in the recording as a state, which no statement made.
    const edit = await replayed.go('reverseContinue');
    assert.deepEqual([edit.description, edit.code], ['jumps changes from 1 to 11', undefined]);
    assert.equal((await replayed.go('reverseContinue')).code, 'jumps++;');
});
