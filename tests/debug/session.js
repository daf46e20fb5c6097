// A project in a temporary folder, and a session of `tickwork debug` on it. Lines are named by their text.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import process from 'node:process';

import { DebugClient } from '@vscode/debugadapter-testsupport';

const tickwork = process.env.TICKWORK ?? assert.fail('set TICKWORK to the path of the command');

export class Project {
    /** `files` are by their path. Unless they have a scene, it has one entity with a component `Main`. */
    constructor(test, files) {
        this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tickwork-debug-')));
        this.folder = path.join(this.root, 'game');
        this.env = { ...process.env, XDG_DATA_HOME: this.root, XDG_CACHE_HOME: this.root };
        this.sessions = [];
        test.after(async () => {
            for (const session of this.sessions) await session.close();
            fs.rmSync(this.root, { recursive: true });
        });
        const scene = 'entities: [{name: Hero, components: {Main: {}}}]';
        for (const [file, text] of Object.entries({ 'scenes/main.yaml': scene, ...files })) this.write(file, text);
    }

    path(file = 'scripts/main.as') {
        return path.join(this.folder, file);
    }

    write(file, text) {
        fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
        fs.writeFileSync(this.path(file), text);
    }

    /** The number of the one line that holds the text. */
    line(text, file) {
        const lines = fs.readFileSync(this.path(file), 'utf8').split('\n');
        assert.equal(lines.filter(line => line.includes(text)).length, 1, `lines with "${text}"`);
        return lines.findIndex(line => line.includes(text)) + 1;
    }

    /** Runs another command on the project. */
    run(command, ...options) {
        return spawnSync(tickwork, [command, this.folder, ...options], { env: this.env, encoding: 'utf8' });
    }

    /** A session that has not been initialised. */
    async connect() {
        const session = new Session(this);
        this.sessions.push(session);
        await session.start();
        return session;
    }

    /** A session that is launched and has its breakpoints. `begin` lets the game run. */
    async debug(launch, ...breakpoints) {
        const session = await this.connect();
        await session.launch({ project: this.folder, ...launch });
        await session.breakAt(...breakpoints);
        return session;
    }
}

class Session extends DebugClient {
    constructor(project) {
        super(tickwork, 'debug', 'tickwork', { env: project.env });
        this.project = project;
        this.defaultTimeout = 120_000;
        this.output = { stdout: '', stderr: '', console: '' };
        this.on('output', ({ body }) => this.output[body.category] += body.output);
        this.on('exited', ({ body }) => this.exitCode = body.exitCode);
    }

    async start() {
        await super.start();
        this.process = this._adapterProcess;
        this.complaints = '';
        this.process.stderr.on('data', data => this.complaints += data);
        this.closed = once(this.process, 'close');
    }

    /** A request that a crash has left unanswered fails instead of waiting. */
    send(command, args) {
        return Promise.race([super.send(command, args), this.#crash()]);
    }

    async #crash() {
        const [status, signal] = await this.closed;
        throw new Error(`the adapter has gone, with ${signal ?? status}: ${this.complaints}`);
    }

    /** The process must end by itself and cleanly, which is when the sanitizers look for leaks. */
    async close() {
        if (this.process.stdin.writable) await this.disconnectRequest();
        assert.deepEqual(await this.closed, [0, null], this.complaints);
    }

    /** Each is a line's text, or that as `at` with the other members of a SourceBreakpoint. */
    async breakAt(...wanted) {
        const breakpoints = wanted.map(each => typeof each === 'string' ? { at: each } : each)
            .map(({ at, ...rest }) => ({ line: this.project.line(at), ...rest }));
        const { body } = await this.setBreakpointsRequest({ source: { path: this.project.path() }, breakpoints });
        return body.breakpoints;
    }

    /** Gives the next stop, with its call stack and the `code` of its line; or at the end, the reason `terminated`. */
    async halt() {
        const event = await Promise.race([this.#crash(), new Promise(resolve => {
            const settle = first => {
                this.off('stopped', settle).off('terminated', settle);
                resolve(first);
            };
            this.on('stopped', settle).on('terminated', settle);
        })]);
        if (event.event === 'terminated') return { reason: 'terminated' };
        this.thread = event.body.threadId;
        const stack = await this.stack(this.thread);
        this.frameId = stack[0].id;
        return { ...event.body, stack, code: stack[0].code };
    }

    async stack(threadId) {
        const { body } = await this.stackTraceRequest({ threadId });
        const codeOf = ({ source, line }) => fs.readFileSync(source.path, 'utf8').split('\n')[line - 1].trim();
        return body.stackFrames.map(frame => ({ ...frame, code: frame.source && codeOf(frame) }));
    }

    /** Sends a request that sets the game going, and gives what `halt` does. */
    async go(command, threadId = this.thread) {
        const [stop] = await Promise.all([this.halt(), this.send(command, { threadId })]);
        return stop;
    }

    begin() {
        return this.go('configurationDone');
    }

    /** The code of the lines that so many of one request stop at. */
    async walk(command, count) {
        const lines = [];
        while (lines.length < count) lines.push((await this.go(command)).code);
        return lines;
    }

    async value(expression, frameId = this.frameId) {
        return (await this.evaluateRequest({ expression, frameId })).body.result;
    }

    /** The variable at a path of names, which starts with a scope's. */
    async find(...names) {
        let choices = (await this.scopesRequest({ frameId: this.frameId })).body.scopes;
        let found;
        for (const name of names) {
            if (found) choices = await this.children(found);
            found = choices.find(each => each.name === name) ?? assert.fail(`no ${name} in ${JSON.stringify(choices)}`);
        }
        return found;
    }

    async children({ variablesReference }, paging) {
        return (await this.variablesRequest({ variablesReference, ...paging })).body.variables;
    }

    /** The values of a variable's children, by name. */
    async inside(...names) {
        const children = await this.children(await this.find(...names));
        return Object.fromEntries(children.map(({ name, value }) => [name, value]));
    }

    /** Sets the one data breakpoint, on the variable at a path of names, or on an expression. */
    async watch(...names) {
        const name = names.pop();
        const within = names.length > 0 ? { variablesReference: (await this.find(...names)).variablesReference }
            : { frameId: this.frameId };
        const { dataId, description } = (await this.dataBreakpointInfoRequest({ name, ...within })).body;
        assert.notEqual(dataId, null, description);
        const { body } = await this.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
        assert.equal(body.breakpoints[0].verified, true);
        return body.breakpoints[0];
    }
}
