import '../samples-worker';
