/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars -- these are the standard library's own shapes */

type Partial<Type> = { [Key in keyof Type]?: Type[Key] };
type Required<Type> = { [Key in keyof Type]-?: Type[Key] };
type Readonly<Type> = { readonly [Key in keyof Type]: Type[Key] };
type Pick<Type, Keys extends keyof Type> = { [Key in Keys]: Type[Key] };
type Record<Keys extends keyof any, Value> = { [Key in Keys]: Value };
type Exclude<Union, Removed> = Union extends Removed ? never : Union;
type Extract<Union, Kept> = Union extends Kept ? Union : never;
type Omit<Type, Keys extends keyof any> = Pick<Type, Exclude<keyof Type, Keys>>;
type NonNullable<Type> = Type & {};

type Parameters<Callable extends (...args: any) => any> = Callable extends (...args: infer Args) => any
  ? Args
  : never;
type ReturnType<Callable extends (...args: any) => any> = Callable extends (...args: any) => infer Result
  ? Result
  : any;
type ConstructorParameters<Class extends abstract new (...args: any) => any> = Class extends abstract new (
  ...args: infer Args
) => any
  ? Args
  : never;
type InstanceType<Class extends abstract new (...args: any) => any> = Class extends abstract new (
  ...args: any
) => infer Instance
  ? Instance
  : any;
type ThisParameterType<Method> = Method extends (this: infer Self, ...args: never) => any ? Self : unknown;
type OmitThisParameter<Method> =
  unknown extends ThisParameterType<Method>
    ? Method
    : Method extends (...args: infer Args) => infer Result
      ? (...args: Args) => Result
      : Method;
interface ThisType<Self> {}

type Uppercase<Text extends string> = intrinsic;
type Lowercase<Text extends string> = intrinsic;
type Capitalize<Text extends string> = intrinsic;
type Uncapitalize<Text extends string> = intrinsic;
type NoInfer<Type> = intrinsic;
