/* eslint-disable @typescript-eslint/no-explicit-any -- the standard library is loosely typed by nature */

type PromiseReaction<Value, Result> = ((value: Value) => Result | PromiseLike<Result>) | null | undefined;

interface PromiseLike<Value> {
  then<Result = Value, Recovered = never>(
    onValue?: PromiseReaction<Value, Result>,
    onError?: PromiseReaction<any, Recovered>,
  ): PromiseLike<Result | Recovered>;
}

interface Promise<Value> {
  then<Result = Value, Recovered = never>(
    onValue?: PromiseReaction<Value, Result>,
    onError?: PromiseReaction<any, Recovered>,
  ): Promise<Result | Recovered>;
  catch<Recovered = never>(onError?: PromiseReaction<any, Recovered>): Promise<Value | Recovered>;
  finally(cleanUp: () => void): Promise<Value>;
}

type Awaited<Type> = Type extends null | undefined
  ? Type
  : Type extends object & { then(onValue: infer Callback, ...rest: any): any }
    ? Callback extends (value: infer Value, ...rest: any) => any
      ? Awaited<Value>
      : never
    : Type;

interface PromiseFulfilledResult<Value> {
  status: "fulfilled";
  value: Value;
}
interface PromiseRejectedResult {
  status: "rejected";
  reason: any;
}
type PromiseSettledResult<Value> = PromiseFulfilledResult<Value> | PromiseRejectedResult;

interface PromiseConstructor {
  new <Value>(
    executor: (resolve: (value: Value | PromiseLike<Value>) => void, reject: (reason?: any) => void) => void,
  ): Promise<Value>;
  readonly prototype: Promise<any>;
  resolve(): Promise<void>;
  resolve<Value>(value: Value | PromiseLike<Value>): Promise<Awaited<Value>>;
  reject<Value = never>(reason?: any): Promise<Value>;
  all<List extends readonly unknown[] | []>(
    list: List,
  ): Promise<{ -readonly [Index in keyof List]: Awaited<List[Index]> }>;
  all<Item>(list: Iterable<Item>): Promise<Awaited<Item>[]>;
  allSettled<List extends readonly unknown[] | []>(
    list: List,
  ): Promise<{ -readonly [Index in keyof List]: PromiseSettledResult<Awaited<List[Index]>> }>;
  allSettled<Item>(list: Iterable<Item>): Promise<PromiseSettledResult<Awaited<Item>>[]>;
  race<Item>(list: Iterable<Item>): Promise<Awaited<Item>>;
  any<Item>(list: Iterable<Item>): Promise<Awaited<Item>>;
}
declare const Promise: PromiseConstructor;
