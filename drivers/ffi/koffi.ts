import type * as Koffi from 'koffi';
import { lazy, loadPackage } from '../lazy.js';

export const koffi: () => typeof Koffi = lazy(() => loadPackage('koffi') as typeof Koffi);
