import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Project } from './session.js';

const files = {
    'tickwork.yaml': 'script_step_budget: 100000',
    'scenes/main.yaml': `entities:
  - name: Hero
    position: [1, 2, 3]
    components: {Main: {hp: 7}, TriggerLine: {width: 4}}
    children: [{name: Hat}, {name: Hat}]`,
    'scripts/main.as': `
        enum Mood { Calm, Angry }
        const string kGreeting = "hello";
        int calls = 0;
        namespace Rules { float speed = 0.1f; }
        class Score : Service { int points = 3; }
        class Node { int value; Node@ next; }
        int Count() { return ++calls; }
        int Spawn() { world.Find("Hero").Destroy(); return 1; }
        int Forever() { while (true) {} return 0; }
        void Litter() {
            for (int i = 0; i < 40; i++) array<int8> garbage(100000);
            Print("littered");
        }
        class Main : Component {
            int hp;
            private Mood mood = Angry;
            array<int> many(5000);
            dictionary bag = {{"gold", 5}, {"where", vec3(0, 1, 0)}};
            Node ring;
            int doubled { get const { return hp * 2; } }
            void OnStart() override {
                @ring.next = ring;
                many[4321] = 9;
                string text = "say \\"hi\\"";
                int shadowed = 1;
                array<string> unused = {"kept" + hp};
                Litter();
                {
                    int shadowed = 2;
                    Callback@ later = function() {
                        Print(text + shadowed + hp);
                    };
                    later();
                }
                Print(calls + " " + many.length() + " " + world.Random());
            }
        }`,
};

test('all state can be seen, and no expression changes any', async t => {
    const project = new Project(t, files);
    const session = await project.debug({ frames: 2 }, 'Print("littered")', 'later();', 'Print(text');

    await t.test('a caller\'s variable outlives its last use', async () => {
        const { stack } = await session.begin();
        assert.equal(await session.value('unused', stack[1].id), '["kept7"]');
    });

    await t.test('scopes are trees', async () => {
        await session.go('continue');
        assert.deepEqual(await session.inside('Locals'), {
            this: 'Main of Hero #1', text: '"say \\"hi\\""', unused: '["kept7"]', shadowed: '2', later: 'function' });
        const fields = await session.inside('Fields');
        assert.deepEqual([fields.hp, fields.mood, fields.entity], ['7', 'Angry', 'Hero #1']);
        assert.deepEqual(await session.inside('Locals', 'this'), fields);
        assert.deepEqual(await session.inside('Fields', 'bag'), { gold: '5', where: '(0, 1, 0)' });
        assert.equal((await session.find('Fields', 'ring', 'next', 'next', 'next', 'value')).type, 'int');
        assert.deepEqual(await session.inside('Globals'), { 'calls': '0', 'Rules::speed': '0.1' });
        assert.deepEqual(await session.inside('Services', 'Score'), { points: '3' });
        assert.deepEqual(await session.inside('Entities', 'Hero', 'position'), { x: '1', y: '2', z: '3' });
        assert.equal((await session.find('Entities', 'Hero', 'Main', 'hp')).value, '7');
        assert.equal((await session.find('Entities', 'Hero', 'TriggerLine', 'width')).value, '4');
        assert.deepEqual(Object.keys(await session.inside('Entities', 'Hero', 'children')), ['Hat #2', 'Hat #3']);
    });

    await t.test('an array comes in pages', async () => {
        const many = await session.find('Fields', 'many');
        assert.equal(many.indexedVariables, 5000);
        const page = await session.children(many, { filter: 'indexed', start: 4320, count: 2 });
        assert.deepEqual(page.map(({ name, value }) => [name, value]), [['[4320]', '0'], ['[4321]', '9']]);
        assert.equal((await session.children(many, { start: 4999, count: 10 })).length, 1);
        assert.deepEqual(await session.children(many, { filter: 'named' }), []);
    });

    await t.test('an expression means what it would in the script', async () => {
        for (const [expression, value] of Object.entries({
            'hp / 2 + shadowed': '5',
            'doubled': '14',
            'mood == Angry ? kGreeting + "!" : ""': '"hello!"',
            'entity.position * 2': '(2, 4, 6)',
            'Score::Get().points': '3',
            'TriggerLine::Of(entity).width': '4',
            'int(bag["gold"]) + many.find(9)': '4326',
            'array<array<uint16>> = {{1, 2}}': '[[1, 2]]',
            'null': 'null',
        })) assert.equal(await session.value(expression), value, expression);

        const { body } = await session.evaluateRequest({ expression: '"a,b".split(",")', context: 'watch' });
        await session.value('"something else" + hp');
        assert.deepEqual((await session.children(body)).map(each => each.value), ['"a"', '"b"']);
    });

    await t.test('an expression that would change something is refused or undone', async () => {
        for (const [expression, message] of Object.entries({
            'hp = 1': /cannot use '='/,
            'calls++': /cannot use '\+\+'/,
            'many.resize(0)': /has no value/,
            'world.Random()': /cannot call 'Random'/,
            'Spawn()': /cannot call 'Destroy'/,
            'Forever()': /step budget/,
            'Callback(function() {})': /cannot make a function/,
            'hp +': /expected/,
            'hq': /hq/,
        })) await assert.rejects(session.value(expression), message, expression);
        assert.deepEqual([await session.value('Count()'), await session.value('Count()')], ['1', '1']);
    });

    await t.test('a closure shows what it has captured', async () => {
        assert.equal((await session.go('continue')).stack[0].name, 'function in Main::OnStart');
        assert.deepEqual(Object.keys(await session.inside('Locals')).sort(), ['shadowed', 'text', 'this']);
        assert.equal(await session.value('hp + shadowed'), '9');
    });

    await session.go('continue');
    const plain = project.run('run', '--frames', '2', '--hash');
    assert.equal(session.output.stdout, plain.stdout);
    assert.equal(session.output.console, plain.stderr.match(/hash \w+\n/)[0]);
});
