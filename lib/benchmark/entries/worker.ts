import '../worker';
