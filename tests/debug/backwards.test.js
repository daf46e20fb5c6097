import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { Project } from './session.js';

test('going back and forth repeats nothing and changes nothing', async t => {
    const project = new Project(t, { 'scripts/main.as': `
        int Roll() {
            return world.RandomInt(1, 1000);
        }
        class Main : Component {
            int rolled = 0;
            void OnCreate() override {
                Print("slots: " + saves.Slots());
            }
            void OnUpdate(float dt) override {
                rolled += Roll();
                if (world.frame == 40 && !saves.Exists("quick")) saves.SaveTo("quick");
                if (world.frame == 50 && !saves.Exists("done")) { saves.SaveTo("done"); saves.LoadFrom("quick"); }
                Print(world.frame + ": " + rolled);
            }
            void OnRestored() override {
                Print("restored");
            }
            void OnDestroy() override {
                Print("the end");
            }
        }` });
    const session = await project.debug({ frames: 90 }, { at: 'rolled +=', condition: 'world.frame % 35 == 0' });
    const state = async () => [await session.value('world.frame'), await session.value('rolled')];
    await session.begin();
    await session.go('continue');
    const at35 = await state();
    await session.go('continue');
    const at70 = await state();
    const slots = path.join(project.root, 'tickwork/game/saves');
    assert.deepEqual(fs.readdirSync(slots).sort(), ['done.save', 'quick.save']);
    fs.rmSync(slots, { recursive: true });

    const back = await session.walk('stepBack', 5);
    assert.deepEqual(back.map(code => code.slice(0, 21)), [
        'Print(world.frame + "', 'if (world.frame == 50', 'if (world.frame == 40', 'rolled += Roll();',
        'Print(world.frame + "']);
    assert.equal(await session.value('world.frame'), '68');
    // A step back undoes a step forward of any kind.
    const forth = [await session.go('next'), await session.go('stepIn'), await session.go('stepOut')];
    assert.deepEqual(await session.walk('stepBack', 2), [forth[1].code, forth[0].code]);
    await session.go('continue');
    assert.deepEqual(await state(), at70);

    assert.equal((await session.go('reverseContinue')).reason, 'breakpoint');
    assert.deepEqual(await state(), at35);
    await session.breakAt('Print("restored")', 'Print("the end")');
    assert.equal((await session.go('continue')).code, 'Print("restored");');
    assert.equal(await session.value('world.frame'), '41');

    const start = await session.go('reverseContinue');
    assert.deepEqual([start.reason, start.stack[0].name], ['entry', 'Main::OnCreate']);
    assert.equal((await session.go('stepBack')).code, start.code);
    assert.deepEqual(await session.walk('continue', 2), ['Print("restored");', 'Print("the end");']);
    assert.equal((await session.go('reverseContinue')).code, 'Print("restored");');
    await session.breakAt();
    assert.equal((await session.go('continue')).reason, 'terminated');

    assert.equal(fs.existsSync(slots), false);
    const plain = project.run('run', '--frames', '90', '--hash');
    const hash = plain.stderr.match(/hash \w+\n/)[0];
    assert.deepEqual(session.output, { stdout: plain.stdout, stderr: '', console: hash });
});

test('the distant past is reached after its keyframes have been thinned out', async t => {
    const project = new Project(t, { 'scripts/main.as': `
        class Main : Component {
            int64 rung = 0;
            void OnStart() override { CallLater(Callback(Ring), 2); }
            void Ring() {
                rung = world.frame;
            }
        }` });
    const session = await project.debug({ frames: 4000, stopOnExit: true });
    await session.begin();
    const rung = await session.value('Main::Of(world.Find("Hero")).rung');
    await session.breakAt('rung = world');
    assert.equal((await session.go('reverseContinue')).reason, 'breakpoint');
    assert.deepEqual([await session.value('world.frame'), await session.value('rung')], [rung, '0']);
});

test('a data breakpoint stops at the statement that made the change, either way', async t => {
    const project = new Project(t, {
        'prefabs/imp.yaml': 'components: {Imp: {}}',
        'scenes/main.yaml': 'entities: [{name: Hero, components: {Main: {}, TriggerLine: {}}}]',
        'scripts/main.as': `
            int level = 1;
            class Stats { array<int> marks; }
            class Imp : Component { int hp = 10; }
            int Damage() {
                return 3;
            }
            void Hurt(Imp@ victim) {
                victim.hp -= Damage();
            }
            class Main : Component {
                Imp@ imp;
                Stats stats;
                void OnUpdate(float dt) override {
                    int frame = world.frame;
                    if (frame == 1) @imp = Imp::Of(world.Spawn("imp"));
                    if (frame == 3 || frame == 33) Hurt(imp);
                    if (frame == 4) imp.hp = imp.hp;
                    if (frame == 5) level++;
                    if (frame == 6) stats.marks.insertLast(1);
                    if (frame == 7) entity.Translate(vec3(0, 1, 0));
                    if (frame == 8) TriggerLine::Of(entity).width = 9;
                    if (frame == 9) entity.Translate(vec3(1, 0, 0));
                    Print(frame);
                }
            }` });
    const session = await project.debug({ frames: 45 }, { at: 'Print(frame)', condition: 'frame == 2 || frame == 40' });
    const where = async stop => [stop.reason, stop.code, await session.value('world.frame')];
    await session.begin();
    const { id } = await session.watch('Fields', 'imp', 'hp');
    const local = await session.dataBreakpointInfoRequest({ name: 'frame', frameId: session.frameId });
    assert.equal(local.body.dataId, null);

    const hurt = 'victim.hp -= Damage();';
    const first = await session.go('continue');
    assert.deepEqual(await where(first), ['data breakpoint', hurt, '3']);
    assert.deepEqual([first.description, first.hitBreakpointIds], ['hp changes from 10 to 7', [id]]);
    assert.deepEqual([first.stack.length, await session.value('victim.hp')], [2, '7']);
    assert.deepEqual(await where(await session.go('continue')), ['data breakpoint', hurt, '33']);
    assert.deepEqual(await where(await session.go('reverseContinue')), ['data breakpoint', hurt, '3']);
    assert.equal(await session.value('victim.hp'), '10');
    assert.deepEqual(await where(await session.go('continue')), ['data breakpoint', hurt, '33']);

    for (const [names, frame, description] of [
        [['level'], '5', 'level changes from 1 to 2'],
        [['stats.marks'], '6', 'stats.marks changes from [] to [1]'],
        [['entity.position.y'], '7', 'entity.position.y changes from 0 to 1'],
        [['Entities', 'Hero', 'TriggerLine', 'width'], '8', /to 9$/],
        [['Entities', 'Hero', 'position'], '9', 'position changes from (0, 1, 0) to (1, 1, 0)'],
    ]) {
        await session.setDataBreakpointsRequest({ breakpoints: [] });
        assert.equal((await session.go('continue')).reason, 'breakpoint');
        await session.watch(...names);
        const stop = await session.go('reverseContinue');
        assert.ok(stop.code.startsWith(`if (frame == ${frame})`), stop.code);
        (typeof description === 'string' ? assert.equal : assert.match)(stop.description, description);
        assert.equal(await session.value('frame'), frame);
    }
});
