import { writeFileSync } from 'node:fs';
import { API_REPORT, apiReport } from './package/api-report';

writeFileSync(API_REPORT, await apiReport());
