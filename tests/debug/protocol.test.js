import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { once } from 'node:events';
import { test } from 'node:test';

import { Project } from './session.js';

const files = { 'scripts/main.as': `
    class Main : Component {
        void OnUpdate(float dt) override {
            string odd = "\\xff";
            Print(odd);
        }
    }` };

test('the client\'s own sequence hits a breakpoint', async t => {
    const project = new Project(t, files);
    const session = await project.connect();
    await session.hitBreakpoint({ project: project.folder }, { path: project.path(), line: 5 });
    assert.deepEqual((await session.threadsRequest()).body.threads, [{ id: 1, name: 'Game' }]);
    session.process.stdin.end();
});

test('the configuration may come before the launch, with lines counted from 0', async t => {
    const project = new Project(t, files);
    const session = await project.connect();
    const [{ body }] = await Promise.all([
        session.initializeRequest({ adapterID: 'tickwork', linesStartAt1: false, columnsStartAt1: false }),
        once(session, 'initialized')]);
    assert.ok(body.supportsStepBack && body.supportsDataBreakpoints && body.exceptionBreakpointFilters[0].default);
    const breakpoints = [{ line: 2 }, { line: 4, condition: 'nonsense' }];
    const early = await session.setBreakpointsRequest({ source: { path: project.path() }, breakpoints });
    assert.deepEqual(early.body.breakpoints.map(({ line, verified }) => [line, verified]), [[3, true], [4, true]]);
    await session.configurationDoneRequest();

    const [[changed], stop] = await Promise.all([
        once(session, 'breakpoint'), session.halt(), session.launchRequest({ project: project.folder, frames: 1 })]);
    assert.deepEqual([changed.body.breakpoint.id, changed.body.breakpoint.verified],
        [early.body.breakpoints[1].id, false]);
    assert.deepEqual([stop.stack[0].line, stop.stack[0].column], [3, 12]);
    assert.equal((await session.go('continue')).reason, 'terminated');
    assert.equal(session.output.stdout, '\ufffd\n');
});

test('a malformed request gets an error, and the session goes on', async t => {
    const project = new Project(t, files);
    const session = await project.connect();
    const refuses = (command, args, message) => assert.rejects(session.send(command, args), message, command);
    const refusesBytes = async (bytes, message) => {
        const response = new Promise(resolve => session.pendingRequests.set(0, resolve));
        session.process.stdin.write(bytes);
        assert.equal((await response).success, false);
        assert.match((await response).message, message);
    };
    const framed = content => `Content-Length: ${Buffer.byteLength(content)}\r\n\r\n${content}`;

    await refuses('threads', {}, /'initialize' must come before/);
    await refuses('initialize', { pathFormat: 'uri' }, /pathFormat/);
    await session.initializeRequest();
    await refuses('initialize', {}, /only once/);
    await refuses('stepback', {}, /no request 'stepback'; did you mean 'stepBack'/);
    await refuses('pause', { threadId: 1 }, /no game has been launched/);

    await refusesBytes(framed('{"seq": 1, '), /parse error/);
    await refusesBytes(framed(''), /parse error/);
    await refusesBytes(framed('['.repeat(20000) + ']'.repeat(20000)), /must be a JSON object/);
    await refusesBytes(framed('{"seq": "one"}'), /'seq' takes a whole number/);
    await refusesBytes(framed('{"seq": 0, "type": "event", "command": "threads"}'), /'type' must be/);
    await refusesBytes(framed('{"seq": 0, "type": "request", "command": "threads", "arguments": 1}'), /an object/);
    await refusesBytes('Content-Type: text\r\n\r\n{}', /no Content-Length/);
    await refusesBytes('Content-Length: -5\r\n\r\n{}', /not '-5'/);
    await refusesBytes('Content-Length: 99999999999\r\n\r\n', /up to/);

    const { folder } = project;
    await refuses('launch', {}, /'project' is missing/);
    await refuses('launch', { project: 7 }, /'project' takes a string/);
    await refuses('launch', { project: project.path('nowhere') }, /cannot open the project/);
    await refuses('launch', { project: folder, frames: 1.5 }, /whole number/);
    await refuses('launch', { project: folder, frames: -1 }, /0 or more/);
    await refuses('launch', { project: folder, load: 'a', test: 'b' }, /only one of/);
    await refuses('launch', { project: folder, replay: project.path() }, /cannot replay it/);
    project.write('scripts/broken.as', 'int x = y;');
    await refuses('launch', { project: folder }, /scripts\/broken.as:1:9: error/);
    project.write('scripts/broken.as', '');
    await session.launchRequest({ project: folder, frames: 2 });
    await refuses('launch', { project: folder }, /launched already/);
    await refuses('next', { threadId: 1 }, /not stopped/);
    await refuses('setBreakpoints', { source: {} }, /'path' is missing/);
    await refuses('setBreakpoints', { source: { path: project.path() }, breakpoints: [{ line: 1e12 }] }, /cannot be/);
    const elsewhere = await session.setBreakpointsRequest({ source: { path: project.path('other.as') }, lines: [1] });
    assert.equal(elsewhere.body.breakpoints[0].verified, false);

    await session.breakAt('Print');
    await session.begin();
    const stale = { frameId: session.frameId, variablesReference: (await session.find('Locals')).variablesReference };
    await session.go('continue');
    await refuses('scopes', stale, /no stack frame/);
    await refuses('variables', stale, /no variable/);
    await refuses('dataBreakpointInfo', { ...stale, name: 'odd' }, /no variable/);
    await refuses('stackTrace', { threadId: 9 }, /no thread 9/);
    await refuses('stackTrace', { threadId: 1, startFrame: -1 }, /cannot be -1/);
    await refuses('continue', { threadId: 9 }, /no thread 9/);
    await refuses('evaluate', { expression: '('.repeat(5000) }, /./);
    await refuses('evaluate', { expression: '' }, /expected/);
    const unknown = await session.setDataBreakpointsRequest({ breakpoints: [{ dataId: '0' }] });
    assert.equal(unknown.body.breakpoints[0].verified, false);

    assert.equal((await session.go('continue')).reason, 'terminated');
    await refuses('evaluate', { expression: '1' }, /not stopped/);
    await refuses('pause', { threadId: 1 }, /has ended/);
});
