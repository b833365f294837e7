import { LitElement } from 'lit';

export class Analyzer extends LitElement {}
