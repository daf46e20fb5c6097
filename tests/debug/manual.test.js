import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { Project } from './session.js';

test('the bug in the manual is found as it says', async t => {
    const here = path.dirname(fileURLToPath(import.meta.url));
    const page = fs.readFileSync(path.join(here, '../../docs/finding-a-bug.md'), 'utf8');
    const quoted = text => assert.ok(page.includes(`\`${text}\``), `the page has no ${text}`);
    const blocks = [...page.matchAll(/^(?:#|\/\/) camp\/(\S+)\n(.*?)^```/gms)];
    const files = Object.fromEntries(blocks.map(([, file, text]) => [file, text]));
    const project = new Project(t, files);
    quoted(project.run('test').stdout.match(/expected .*/)[0]);

    const launch = JSON.parse(page.match(/```json(.*?)```/s)[1].replaceAll('${workspaceFolder}', project.folder));
    const session = await project.debug(launch);
    await session.begin();
    assert.equal(await session.value('world.frame'), '300');

    await session.watch('Entities', 'Bea', 'Soldier', 'stats', 'hp');
    const wound = await session.go('reverseContinue');
    [wound.description, wound.code, wound.stack[1].name, await session.value('this')].forEach(quoted);
    assert.equal(await session.value('world.frame'), '59');
    assert.equal(await session.value(page.match(/`(stats is .*?)`/)[1]), 'true');

    await session.watch('Fields', 'stats');
    const cause = await session.go('reverseContinue');
    assert.deepEqual([cause.code, await session.value('world.frame')], ['@stats = recruit;', '0']);

    project.write('scripts/main.as', files['scripts/main.as'].replace(cause.code, page.match(/Write `(.*?)`/)[1]));
    assert.equal(project.run('test').status, 0);
});
